import type { AvroSchema } from '@/lib/formats/avro/types'
import { inspectVersion, schemaSource } from '@/lib/formats/catalog-schemas'
import { parsedSchemaOf } from '@/lib/formats/formats'
import type { ShapeSchema } from '@/lib/formats/json-shapes/shape-schema'
import type { ProtoSchema } from '@/lib/formats/protobuf/types'
import type { Catalog } from '@/lib/model/catalog'
import type { JsonObject } from '@/lib/model/json'
import type { Event } from '@/lib/model/kinds/event'
import { avroPayload } from './avro-payload'
import { compact, inert, type Section } from './components'
import { protobufPayload } from './protobuf-payload'
import { shapePayload } from './shape-payload'

/** Adds a schema's latest version to `components.schemas`, and returns a reference to it. */
export function addPayload(catalog: Catalog, name: string, schemas: Section): JsonObject | undefined {
  const source = schemaSource(catalog, name)
  if (!source) return undefined
  const { schema, findings } = parsedSchemaOf(source)
  const add = (payload: JsonObject): JsonObject => ({ $ref: schemas.add(name, payload).$ref })
  // Avro is passed on as it is, so a flaw in it would make the whole document invalid.
  const isFlawed =
    source.format === 'avro' &&
    findings.some(({ severity, pointer }) => severity === 'error' && !pointer?.endsWith('/default'))
  if (schema === undefined || isFlawed)
    return add({ description: `The schema ${name} is not valid, so it is not shown.` })
  switch (source.format) {
    case 'avro':
      return add(avroPayload(schema as AvroSchema))
    case 'protobuf':
      return protobufPayload(schema as ProtoSchema, name, schemas)
    case 'json-schema':
    case 'json-structure':
      return shapePayload(schema as ShapeSchema, name, schemas)
  }
}

/** The written examples, or else one from the schema: renderers make none for Avro, and a huge one for a recursive type. */
export function examplesOf(catalog: Catalog, schema: string | undefined, written: Event['examples']): JsonObject[] {
  const examples = written?.length ? written : [{ data: schema && inspectVersion(catalog, schema)?.example() }]
  return examples
    .filter(({ data }) => inert(data) !== undefined)
    .map(({ data, ...about }) => compact({ ...about, payload: data }))
}
