import { accessSync, constants, readFileSync, statSync } from 'node:fs'
import { dirname, join, posix, relative, resolve } from 'node:path'
import { unescape } from 'node:querystring'
import { namesIn } from '@/lib/interchange/schema-files/imports'
import { LIMITS } from '@/lib/model/limits'
import type { FormatName } from '@/lib/model/schema-terms'
import { readSchemaFile, type SchemaFile } from './diff-files'
import { ringsAround } from './diff-folders'
import { printable } from './print-findings'
import { UsageError } from './usage-error'

function isSchemaSized(path: string): boolean {
  try {
    const stats = statSync(path)
    accessSync(path, constants.R_OK)
    return stats.isFile() && stats.size > 0 && stats.size <= LIMITS.schemaLength
  } catch {
    return false
  }
}

function foldersUpFrom(folder: string): string[] {
  return dirname(folder) === folder ? [folder] : [folder, ...foldersUpFrom(dirname(folder))]
}

interface Neighbour extends SchemaFile {
  defines: string[]
}

function onlyDefinition(name: string, files: Neighbour[], folder: string): SchemaFile | undefined {
  const roots = files.filter(({ defines }) => defines[0] === name)
  const [found, ...others] = roots.length > 0 ? roots : files.filter(({ defines }) => defines.includes(name))
  const rival = others.find(({ text }) => text !== found?.text)
  if (!found || !rival) return found
  const paths = `${relative(folder, found.path)} and ${relative(folder, rival.path)}`
  throw new UsageError(printable(`Both ${paths} define "${name}". Put each version in a folder with its own imports.`))
}

/** Finds the files that one schema names, by their paths or by what they define. */
class Neighbours {
  private readonly folder: string
  private readonly farther: Iterator<string[]>
  private readonly rings: Neighbour[][] = []

  constructor(
    private readonly format: FormatName,
    private readonly compared: [own: string, other: string],
  ) {
    this.folder = dirname(compared[0])
    this.farther = ringsAround(...compared)
  }

  find(name: string): SchemaFile | undefined {
    if (this.format === 'avro') return this.defining(name)
    const beside = join(this.folder, posix.basename(name))
    // An import is relative to an include folder, which no file names, so each folder above is tried.
    if (this.format === 'protobuf')
      return this.firstOf([...foldersUpFrom(this.folder).map((root) => join(root, name)), beside])
    if (URL.canParse(name)) return this.defining(name, 1) ?? this.firstOf([beside]) ?? this.defining(name)
    return this.firstOf([join(this.folder, name), join(this.folder, unescape(name))])
  }

  private firstOf(paths: string[]): SchemaFile | undefined {
    const path = paths.find(
      (candidate) => isSchemaSized(candidate) && (this.format === 'json-schema' || !this.compared.includes(candidate)),
    )
    return path === undefined ? undefined : readSchemaFile(path)
  }

  /** In the nearest of the first `rings` that has it. */
  private defining(name: string, rings = Infinity): SchemaFile | undefined {
    for (let ring = 0; ring < rings && (ring < this.rings.length || this.readRing()); ring++) {
      const found = onlyDefinition(name, this.rings[ring] ?? [], this.folder)
      if (found) return found
    }
    return undefined
  }

  private readRing(): boolean {
    const next = this.farther.next()
    if (next.done) return false
    const files = next.value
      .filter((path) => !this.compared.includes(path) && isSchemaSized(path))
      .map((path) => ({ path, text: readFileSync(path, 'utf8') }))
      .map((file) => ({ ...file, defines: namesIn(this.format, file.text).defines }))
    this.rings.push(files)
    return true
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
  const neighbours = new Neighbours(format, [resolve(file.path), resolve(other.path)])
  const references = new Map<string, string>()
  const importers = [{ name: '', text: file.text }]
  for (const importer of importers) {
    const { imports, defines } = namesIn(format, importer.text)
    for (const written of imports) {
      // A relative `$ref` names a file, or else the `$id` that it resolves to.
      const names =
        format === 'json-schema' ? [importer.name, ...defines].map((base) => refName(written, base)) : [written]
      for (const name of names) {
        if (references.has(name)) break
        const found = neighbours.find(name)
        if (!found) continue
        references.set(name, found.text)
        importers.push({ name, text: found.text })
        break
      }
    }
  }
  return Object.fromEntries(references)
}
