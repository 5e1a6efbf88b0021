import { readdirSync, readFileSync, statSync } from 'node:fs'
import { basename, dirname, join, posix, resolve } from 'node:path'
import { unescape } from 'node:querystring'
import { namesIn } from '@/lib/interchange/schema-files/imports'
import { LIMITS } from '@/lib/model/limits'
import type { FormatName } from '@/lib/model/schema-terms'
import { readSchemaFile, type SchemaFile } from './diff-files'
import { printable } from './print-findings'
import { UsageError } from './usage-error'

function isSchemaSized(path: string): boolean {
  try {
    const stats = statSync(path)
    return stats.isFile() && stats.size > 0 && stats.size <= LIMITS.schemaLength
  } catch {
    return false
  }
}

function foldersUpFrom(folder: string): string[] {
  return dirname(folder) === folder ? [folder] : [folder, ...foldersUpFrom(dirname(folder))]
}

/** Finds the files that one schema names, by their paths or by what they define. */
class Neighbours {
  private readonly folder: string
  private siblings?: (SchemaFile & { defines: string[] })[]

  constructor(
    file: SchemaFile,
    private readonly format: FormatName,
    private readonly compared: string[],
  ) {
    this.folder = dirname(resolve(file.path))
  }

  find(name: string): SchemaFile | undefined {
    if (this.format === 'avro') return this.defining(name)
    const beside = join(this.folder, posix.basename(name))
    // An import is relative to an include folder, which no file names, so each folder above is tried.
    if (this.format === 'protobuf')
      return this.firstOf([...foldersUpFrom(this.folder).map((root) => join(root, name)), beside])
    if (URL.canParse(name)) return this.defining(name) ?? this.firstOf([beside])
    return this.firstOf([join(this.folder, name), join(this.folder, unescape(name))])
  }

  private firstOf(paths: string[]): SchemaFile | undefined {
    const path = paths.find(
      (candidate) => isSchemaSized(candidate) && (this.format === 'json-schema' || !this.compared.includes(candidate)),
    )
    return path === undefined ? undefined : readSchemaFile(path)
  }

  private defining(name: string): SchemaFile | undefined {
    this.siblings ??= readdirSync(this.folder)
      .filter((entry) => /\.(avsc|json)$/i.test(entry))
      .map((entry) => join(this.folder, entry))
      .filter((path) => !this.compared.includes(path) && isSchemaSized(path))
      .map((path) => ({ path, text: readFileSync(path, 'utf8') }))
      .map((file) => ({ ...file, defines: namesIn(this.format, file.text).defines }))
    const roots = this.siblings.filter(({ defines }) => defines[0] === name)
    const [found, ...others] = roots.length > 0 ? roots : this.siblings.filter(({ defines }) => defines.includes(name))
    const rival = others.find(({ text }) => text !== found?.text)
    if (!found || !rival) return found
    const files = `${basename(found.path)} and ${basename(rival.path)}`
    throw new UsageError(
      printable(`Both ${files} define "${name}". Put each version in a folder with its own imports.`),
    )
  }
}

/** A `$ref` is relative to the document that holds it. */
function refName(written: string, importer: string): string {
  if (URL.canParse(written)) return written
  return URL.canParse(written, importer)
    ? new URL(written, importer).href
    : posix.join(posix.dirname(importer), written)
}

/** The texts that a schema imports, at any depth, under the names that the engine will ask for. Nothing is fetched. */
export function findReferences(file: SchemaFile, format: FormatName, other: SchemaFile): Record<string, string> {
  const neighbours = new Neighbours(file, format, [resolve(file.path), resolve(other.path)])
  const references = new Map<string, string>()
  const importers = [{ name: '', text: file.text }]
  for (const importer of importers) {
    for (const written of namesIn(format, importer.text).imports) {
      const name = format === 'json-schema' ? refName(written, importer.name) : written
      const found = references.has(name) ? undefined : neighbours.find(name)
      if (!found) continue
      references.set(name, found.text)
      importers.push({ name, text: found.text })
    }
  }
  return Object.fromEntries(references)
}
