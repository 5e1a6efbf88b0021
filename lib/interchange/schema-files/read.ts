import { inspectSchema } from '@/lib/formats/inspect'
import type { Catalog } from '@/lib/model/catalog'
import type { FilePlace, ReadResource } from '@/lib/model/catalog-input'
import { keyOf } from '@/lib/model/keys'
import type { Schema } from '@/lib/model/kinds/schema'
import type { SchemaVersion } from '@/lib/model/schema-version'
import { firstFreeName } from '../names'
import { baseName } from '../paths'
import { ImportResolver, type SchemaText } from './import-resolver'

const SCHEMA_ENDING = /(\.(schema|struct|avsc|avro))?\.[^./]+$/i

/** A Schema of a catalog file, with the texts whose references are left to be worked out. */
export interface DeclaredSchema extends SchemaText {
  read: ReadResource & { resource: Schema }
  infersReferences: boolean
  earlier: (SchemaText & { version: SchemaVersion })[]
}

export function locateInSchema(
  { path, format, text }: SchemaText,
  pointer: string,
): FilePlace & { isSchemaText: true } {
  const [range] = inspectSchema({ format, text }).locate([pointer])
  return { file: path, isSchemaText: true, ...(range ?? { line: 1, column: 1 }) }
}

/**
 * Makes a Schema of each file that no catalog file names, and gives these and the declared schemas their references.
 * A file that another imports is named as it is imported, as registries name such subjects.
 */
export function readSchemaFiles(
  files: readonly SchemaText[],
  declared: readonly DeclaredSchema[],
  published: Catalog,
): ReadResource[] {
  const resolver = new ImportResolver<SchemaText | DeclaredSchema>([...declared, ...files])
  const inferring = declared.filter(({ infersReferences }) => infersReferences)
  const importers = [...files, ...inferring, ...declared.flatMap(({ earlier }) => earlier)]
  const imports = new Map(importers.map((importer) => [importer, resolver.importsOf(importer)]))
  const importNames = new Map([...imports.values()].flat().map(({ name, target }) => [target, name]))

  const names = new Map<SchemaText, string>(declared.map((schema) => [schema, schema.read.resource.name]))
  const taken = new Set(names.values())
  for (const file of files) {
    const own = [baseName(file.path).replace(SCHEMA_ENDING, ''), baseName(file.path), file.path]
    const imported = importNames.get(file)?.replace(/^(\.\.?\/)+/, '')
    const name = firstFreeName(imported ? [imported, ...own] : own, (candidate) => !taken.has(candidate))
    taken.add(name)
    names.set(file, name)
  }

  const referencesOf = (importer: SchemaText): SchemaVersion['references'] =>
    (imports.get(importer) ?? []).map(({ name, target }) => ({
      name,
      schema: names.get(target) ?? name,
      version: ('read' in target ? (target.read.history?.at(-1)?.version ?? 0) : 0) + 1,
    }))
  const following = (importer: SchemaText): Pick<Schema, 'references'> => {
    const references = referencesOf(importer).map(({ name, schema }) => ({ name, schema }))
    return references.length > 0 ? { references } : {}
  }

  for (const schema of inferring) Object.assign(schema.read.resource, following(schema))
  for (const text of declared.flatMap(({ earlier }) => earlier)) text.version.references = referencesOf(text)

  return files.map((file) => {
    const { format, text, path } = file
    const name = names.get(file) ?? path
    // The file says nothing of owner, level or tags, so it must not take them away.
    const resource: Schema = {
      ...published.get('Schema', name),
      kind: 'Schema',
      name,
      format,
      text,
      ...following(file),
    }
    const locate: ReadResource['locate'] = (pointer, within) =>
      within === 'schema-text' ? locateInSchema(file, pointer) : { file: path, line: 1, column: 1 }
    return { key: keyOf(resource), resource, locate, isBare: true }
  })
}
