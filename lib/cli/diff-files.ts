import { readFileSync, statSync } from 'node:fs'
import { LIMITS } from '@/lib/model/limits'
import { printable } from './print-findings'
import { UsageError } from './usage-error'

export interface SchemaFile {
  path: string
  text: string
}

const CAUSES = new Map([
  ['ENOENT', 'There is no such file.'],
  ['EISDIR', 'This is a folder, not a schema file.'],
  ['EACCES', 'You may not read this file.'],
])

export function readSchemaFile(path: string): SchemaFile {
  let cause = `The file is larger than the limit of ${LIMITS.fileSize} bytes.`
  try {
    const text = statSync(path).size > LIMITS.fileSize ? undefined : readFileSync(path, 'utf8')
    if (text?.trim()) return { path, text }
    if (text !== undefined) cause = 'The file is empty.'
  } catch (error) {
    const { code = '', message } = error as NodeJS.ErrnoException
    cause = CAUSES.get(code) ?? message
  }
  throw new UsageError(printable(`${path}: ${cause}`))
}
