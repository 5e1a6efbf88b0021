import { randomUUID } from 'node:crypto'
import { renameSync, rmSync } from 'node:fs'
import { UsageError } from './usage-error'

/** `write` fills a file beside it, so that last night's copy stays until tonight's is whole. */
export async function replaceFile<Result>(file: string, write: (partial: string) => Promise<Result>): Promise<Result> {
  const partial = `${file}.${randomUUID()}.partial`
  try {
    const result = await write(partial)
    renameSync(partial, file)
    return result
  } catch (error) {
    const { syscall, message } = error as NodeJS.ErrnoException
    throw syscall ? new UsageError(`${file} was not written: ${message.replace(partial, file)}`) : error
  } finally {
    rmSync(partial, { force: true })
  }
}
