import type { AvroSchema } from '@/lib/formats/avro/types'
import { schemaSource } from '@/lib/formats/catalog-schemas'
import type { SchemaSource } from '@/lib/formats/format'
import { parsedSchemaOf } from '@/lib/formats/formats'
import type { ShapeSchema } from '@/lib/formats/json-shapes/shape-schema'
import type { ProtoSchema } from '@/lib/formats/protobuf/types'
import type { Catalog } from '@/lib/model/catalog'
import type { JsonObject } from '@/lib/model/json'
import type { Event } from '@/lib/model/kinds/event'
import { avroPayload } from './avro-payload'
import { compact, inert, isExportable, type Section } from './components'
import { exactExampleOf, exactSchemaOf } from '../exact-schema'
import { GENERATED_EXAMPLE, type WrittenSchema } from './hints'
import { protobufPayload } from './protobuf-payload'
import { Part } from './read/part'
import { digestOfPayload, readPayload } from './read/payload'
import { References } from './read/references'
import { shapePayload } from './shape-payload'

/** Adds a schema's latest version to `components.schemas`, and returns a reference to it. */
export function addPayload(catalog: Catalog, name: string, schemas: Section): JsonObject | undefined {
  const source = schemaSource(catalog, name)
  if (!source) return undefined
  const { findings } = parsedSchemaOf(source)
  const { schema, restore } = exactSchemaOf(source)
  const add = (payload: JsonObject): JsonObject => ({ $ref: schemas.add(name, payload).$ref })
  // Avro is passed on as it is, so a flaw in it would make the whole document invalid.
  const isFlawed =
    source.format === 'avro' &&
    findings.some(({ severity, pointer }) => severity === 'error' && !pointer?.endsWith('/default'))
  if (schema === undefined || isFlawed)
    return add({ description: `The schema ${name} is not valid, so it is not shown.` })
  switch (source.format) {
    case 'avro':
      return add(restore(avroPayload(schema as AvroSchema)))
    case 'protobuf':
      return protobufPayload(schema as ProtoSchema, name, schemas)
    case 'json-schema':
    case 'json-structure':
      return shapePayload(schema as ShapeSchema, name, schemas, restore)
  }
}

// A schema stands in many documents, nearly always under the same ids, and reading it back costs more than writing it.
const digests = new WeakMap<SchemaSource, { ids: string; digest?: string }>()

/** The digest of a payload as an import will read it. `ids` are those that it was given among the `schemas`. */
export function digestAsRead(
  source: SchemaSource,
  ids: string[],
  value: JsonObject,
  schemas: Section,
): string | undefined {
  const known = digests.get(source)
  if (known?.ids === ids.join()) return known.digest
  const tree = { path: '', document: { components: { schemas: schemas.toJson() ?? {} } }, locate: () => undefined }
  const { payload } = readPayload(Part.at(new References(() => undefined), { tree, pointer: '/payload', value }))
  const digest = payload && digestOfPayload(payload)
  digests.set(source, { ids: ids.join(), digest })
  return digest
}

/** Some schemas as the catalog has them, with the version of each other schema that they refer to. */
export function originalsOf(catalog: Catalog, names: Iterable<string>): WrittenSchema[] {
  const wanted = new Map<string, number | undefined>(Array.from(names, (name) => [name, undefined]))
  const originals: WrittenSchema[] = []
  // A map's iteration visits what is added during it.
  for (const [name, number] of wanted) {
    const held = catalog.versionsOf(name).findLast(({ version }) => version === (number ?? version))
    if (!held) continue
    for (const { schema, version } of held.references) if (!wanted.has(schema)) wanted.set(schema, version)
    const isLatest = held === catalog.versionsOf(name).at(-1)
    const references = (isLatest ? catalog.get('Schema', name) : held)?.references
    originals.push({ name, format: held.format, draft: held.draft, references, text: held.text })
  }
  return originals
}

/** The written examples, or else one from the schema: renderers make none for Avro, and a huge one for a recursive type. */
export function examplesOf(catalog: Catalog, schema: string | undefined, written: Event['examples']): JsonObject[] {
  const examples = written?.filter(({ data }) => isExportable(data)) ?? []
  if (examples.length > 0) return examples.map(({ data, ...about }) => compact({ ...about, payload: data }))
  const payload = inert(exactExampleOf(catalog, schema))
  return payload === undefined ? [] : [{ summary: GENERATED_EXAMPLE, payload }]
}
