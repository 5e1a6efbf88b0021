import type { Catalog } from './catalog'
import type { Event } from './kinds/event'
import type { FormatName } from './schema-terms'

export const CONTENT_TYPES: Record<FormatName, string> = {
  avro: 'application/avro',
  'json-schema': 'application/json',
  'json-structure': 'application/json',
  protobuf: 'application/protobuf',
}

export function contentTypeOf(catalog: Catalog, event: Event): string | undefined {
  const format = catalog.get('Schema', event.schema)?.format
  return event.contentType ?? (format && CONTENT_TYPES[format])
}
