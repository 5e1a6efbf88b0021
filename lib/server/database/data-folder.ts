import { chmodSync, closeSync, fsyncSync, mkdirSync, openSync } from 'node:fs'
import { join } from 'node:path'
import { tryLock } from 'fs-native-extensions'
import { Refusal } from '../refusal'

export function prepareFolder(folder: string): void {
  try {
    mkdirSync(folder, { recursive: true })
    chmodSync(folder, 0o700)
  } catch (error) {
    throw new Refusal('invalid', `${folder} cannot be the data folder: ${(error as Error).message}`)
  }
}

export function syncPath(path: string): void {
  const descriptor = openSync(path, 'r')
  try {
    fsyncSync(descriptor)
  } finally {
    closeSync(descriptor)
  }
}

/** Two processes on one PGlite folder lose rows. The kernel holds this lock, so a crash releases it. */
export function lockFolder(folder: string): { release(): void } {
  prepareFolder(folder)
  const descriptor = openSync(join(folder, 'lock'), 'a+', 0o600)
  if (tryLock(descriptor)) return { release: () => closeSync(descriptor) }
  closeSync(descriptor)
  throw new Refusal('conflict', `Another evseal is using ${folder}. Stop it, or choose another folder with --data.`)
}
