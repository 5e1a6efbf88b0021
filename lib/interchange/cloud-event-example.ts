import type { Catalog } from '@/lib/model/catalog'
import { contentTypeOf } from '@/lib/model/content-type'
import { isJsonObject, type Json, type JsonObject, withoutUndefined } from '@/lib/model/json'
import type { Event } from '@/lib/model/kinds/event'
import { digitsOf, withRoundedNumbers } from './exact-numbers'
import { exactExampleOf } from './exact-schema'

function valueAt(data: Json | undefined, path: string): string | undefined {
  let value = path
    .split('.')
    .reduce<Json | undefined>(
      (inner, name) => (isJsonObject(inner) && Object.hasOwn(inner, name) ? inner[name] : undefined),
      data,
    )
  // Avro's JSON encoding wraps a union's value in its branch's name.
  if (isJsonObject(value)) [value] = Object.values(value)
  return value === undefined || typeof value === 'object' ? undefined : (digitsOf(value) ?? String(value))
}

/** A variable that the payload does not have is left standing, for the producer to fill. */
export function fill(template: string, data: Json | undefined): string {
  return template.replace(/\{([^{}]+)\}/g, (variable, path: string) => valueAt(data, path) ?? variable)
}

/** The event in CloudEvents' structured mode, with the author's example or one that the schema gives. */
export function exactCloudEventExample(catalog: Catalog, event: Event, schema = event.schema): JsonObject {
  const isPrimary = schema === event.schema
  const written = isPrimary ? event.examples?.[0]?.data : undefined
  const data = written ?? exactExampleOf(catalog, schema)
  const attributes = {
    specversion: '1.0',
    id: '5f0c2c9e-6d1b-4a53-9c0e-2b7f1e8a4d36',
    type: event.type ?? event.name,
    source: event.source && fill(event.source, data),
    subject: event.subject && fill(event.subject, data),
    time: '2026-03-14T09:26:53Z',
    datacontenttype: contentTypeOf(catalog, isPrimary ? event : { ...event, schema, contentType: undefined }),
    data,
  }
  return withoutUndefined(attributes) as JsonObject
}

/** With doubles in place of marked numbers. */
export function cloudEventExample(catalog: Catalog, event: Event, schema?: string): JsonObject {
  return withRoundedNumbers(exactCloudEventExample(catalog, event, schema)) as JsonObject
}
