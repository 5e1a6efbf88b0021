// What registries answer. Some write null where Confluent leaves a field out.

import * as z from 'zod'
import { LEVELS } from '@/lib/model/schema-terms'

const optional = <Type extends z.ZodType>(type: Type): z.ZodOptional<z.ZodType<z.output<Type> | undefined>> =>
  type
    .nullable()
    .transform((value) => value ?? undefined)
    .optional()

const number = z.int32().nonnegative()
const attributes = z.record(z.string(), z.json())

export const row = z.object({
  subject: z.string(),
  version: number,
  id: number,
  guid: optional(z.string()),
  schemaType: optional(z.string()),
  schema: z.string(),
  references: optional(z.array(z.object({ name: z.string(), subject: z.string(), version: z.int32() }))),
  metadata: optional(attributes),
  ruleSet: optional(attributes),
  /** When it was registered, in milliseconds. */
  ts: optional(
    z
      .number()
      .min(0)
      .max(2 ** 47),
  ),
})
export type Row = z.infer<typeof row>

/** What is sent to register a schema, to look it up or to test it. */
export type SchemaInput = Pick<Row, 'schema' | 'schemaType' | 'references' | 'metadata' | 'ruleSet'>

export const config = z.object({
  compatibilityLevel: optional(z.enum(LEVELS)),
  normalize: optional(z.boolean()),
  alias: optional(z.string()),
})

export const mode = z.object({ mode: optional(z.string()) })

/** What a subject, a context or the registry sets for itself, and does not inherit. */
export type Settings = z.infer<typeof config> & z.infer<typeof mode>

export const compatibility = z.object({ is_compatible: z.boolean(), messages: optional(z.array(z.string())) })

export const problem = z.object({ error_code: optional(z.number()), message: optional(z.string()) })

export const names = z.array(z.string())
export const numbers = z.array(number)
export const rows = z.array(row)
export const registered = row.pick({ id: true })
