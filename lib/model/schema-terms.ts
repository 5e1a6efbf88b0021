// Kept apart from the resource kinds, so that comparing two schemas does not load zod.

export const FORMAT_NAMES = ['avro', 'json-schema', 'protobuf', 'json-structure'] as const
export type FormatName = (typeof FORMAT_NAMES)[number]

/** What the registry API calls each format. Confluent has no name for JSON Structure. */
export const SCHEMA_TYPES = {
  avro: 'AVRO',
  'json-schema': 'JSON',
  protobuf: 'PROTOBUF',
  'json-structure': 'JSON_STRUCTURE',
} as const satisfies Record<FormatName, string>

export const MODES = ['READWRITE', 'READONLY', 'READONLY_OVERRIDE', 'IMPORT'] as const
export type Mode = (typeof MODES)[number]

export const LEVELS = [
  'BACKWARD',
  'BACKWARD_TRANSITIVE',
  'FORWARD',
  'FORWARD_TRANSITIVE',
  'FULL',
  'FULL_TRANSITIVE',
  'NONE',
] as const
export type Level = (typeof LEVELS)[number]
export const DEFAULT_LEVEL: Level = 'BACKWARD'

/** Whether producers of an open JSON object send only the properties that it lists, or any. */
export const WRITER_MODES = ['declared', 'open'] as const
export type WriterMode = (typeof WRITER_MODES)[number]

export const JSON_SCHEMA_DRAFTS = ['draft-04', 'draft-06', 'draft-07', '2019-09', '2020-12'] as const
export type JsonSchemaDraft = (typeof JSON_SCHEMA_DRAFTS)[number]

export const FIELD_TAGS = ['pii', 'compliance', 'security'] as const
export type FieldTag = (typeof FIELD_TAGS)[number]
