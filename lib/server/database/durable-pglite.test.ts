import fs from 'node:fs'
import { join } from 'node:path'
import { expect, test, vi } from 'vitest'
import { scratchFolder } from '@/lib/testing/command'
import { openDurablePglite } from './durable-pglite'

test('each commit reaches the disk by a real fsync', async () => {
  const db = await openDurablePglite(join(scratchFolder(), 'postgres'))
  await db.exec('CREATE TABLE numbers (n int)')
  const fsync = vi.spyOn(fs, 'fsyncSync')
  for (let n = 1; n <= 20; n++) {
    fsync.mockClear()
    await db.query('INSERT INTO numbers VALUES ($1)', [n])
    expect(fsync).toHaveBeenCalled()
  }
  fsync.mockRestore()
  await db.close()
})
