import { once } from 'node:events'
import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { Worker } from 'node:worker_threads'
import type { PoolConfig } from 'pg'
import { packagePath } from '../paths'
import { lockFolder } from './data-folder'

export interface EmbeddedServer {
  connection: PoolConfig
  stop(): Promise<void>
}

/** Runs PGlite on a thread of its own. Its socket has no authentication, so it lies in a private folder. */
export async function startEmbeddedServer(folder: string): Promise<EmbeddedServer> {
  const lock = lockFolder(folder)
  // A socket's path has about 100 bytes at most, which the data folder's may exceed.
  const host = mkdtempSync(join(tmpdir(), 'evseal-'))
  const thread = new Worker(packagePath('dist/threads/embedded-database.js'), {
    workerData: { clusterPath: join(folder, 'postgres'), socketPath: join(host, '.s.PGSQL.5432') },
  })
  await once(thread, 'message')

  return {
    // PGlite has one session, so a second connection would stall behind the first one's transaction.
    connection: { host, port: 5432, user: 'postgres', database: 'postgres', ssl: false, max: 1, idleTimeoutMillis: 0 },
    async stop() {
      thread.postMessage('stop')
      await once(thread, 'exit')
      rmSync(host, { recursive: true, force: true })
      lock.release()
    },
  }
}
