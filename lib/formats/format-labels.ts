// Kept apart from the table of formats, so that a page can name a format without loading its engine.
import type { FormatName } from '@/lib/model/schema-terms'

export const FORMAT_LABELS: Record<FormatName, string> = {
  avro: 'Avro',
  'json-schema': 'JSON Schema',
  protobuf: 'Protobuf',
  'json-structure': 'JSON Structure',
}
