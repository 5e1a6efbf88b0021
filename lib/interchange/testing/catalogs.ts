import { readdirSync, readFileSync } from 'node:fs'
import { join, relative, resolve } from 'node:path'
import { Catalog } from '@/lib/model/catalog'
import type { InputFile } from '@/lib/model/catalog-input'
import { readFiles, type ReadOptions } from '../read-files'

const SHOP = resolve(import.meta.dirname, '../../../examples/shop')

export const shopFiles = (): InputFile[] =>
  readdirSync(SHOP, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name))
    .map((path) => ({ path: relative(SHOP, path), text: readFileSync(path, 'utf8') }))

/** Files from their paths and contents. Anything but a string is written as JSON. */
export const filesOf = (contents: Record<string, unknown>): InputFile[] =>
  Object.entries(contents).map(([path, content]) => ({
    path,
    text: typeof content === 'string' ? content : JSON.stringify(content, null, 2),
  }))

/** The catalog after an import, which must have no errors. */
export function imported(files: InputFile[], options: ReadOptions = {}): Catalog {
  const { resources, findings } = readFiles(files, options)
  const errors = findings.filter(({ severity }) => severity === 'error')
  if (errors.length > 0) throw new Error(JSON.stringify(errors, null, 2))
  return (options.published ?? Catalog.empty).apply(resources)
}

export const record = (name: string, fields: Record<string, unknown> = { id: 'string' }) => ({
  type: 'record',
  name,
  fields: Object.entries(fields).map(([field, type]) => ({ name: field, type })),
})
