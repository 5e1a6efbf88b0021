import * as z from 'zod'
import { LIMITS } from '../limits'
import { FIELD_TAGS, FORMAT_NAMES, JSON_SCHEMA_DRAFTS, LEVELS, WRITER_MODES } from '../schema-terms'
import { count, importableKeys, name } from './common'

export const schemaReference = z.strictObject({
  name: z.string().describe('What the text calls it: an Avro full name, a Protobuf import path, or a $ref.'),
  schema: name,
  version: count.optional().describe('Left out, it follows the latest version.'),
})
export type SchemaReference = z.infer<typeof schemaReference>

export const schema = z.strictObject({
  kind: z.literal('Schema'),
  ...importableKeys,
  format: z.enum(FORMAT_NAMES),
  text: z.string().max(LIMITS.schemaLength),
  compatibility: z.enum(LEVELS).optional().describe('The default is BACKWARD.'),
  writers: z.enum(WRITER_MODES).optional().describe('Whether producers send only the listed properties (the default).'),
  draft: z.enum(JSON_SCHEMA_DRAFTS).optional().describe('For a JSON Schema with no $schema. The default is draft-07.'),
  references: z.array(schemaReference).optional(),
  tags: z
    .record(z.string(), z.array(z.enum(FIELD_TAGS)))
    .optional()
    .describe('Field path to its tags.'),
  origin: z.literal('registry').optional().describe('It came through the registry API, which cannot name an owner.'),
  metadata: z.record(z.string(), z.json()).optional().describe("As in Confluent's API. It is served to clients."),
  ruleSet: z.record(z.string(), z.json()).optional().describe("As in Confluent's API. Clients run the rules."),
})
export type Schema = z.infer<typeof schema>
