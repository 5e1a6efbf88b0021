// The engine's own types, as the API describes them. `satisfies` keeps the two from drifting apart.

import * as z from 'zod'
import type { FieldChange } from '@/lib/formats/field-changes'
import type { Field, SchemaSource } from '@/lib/formats/format'
import type { Finding } from '@/lib/model/finding'
import type { Json } from '@/lib/model/json'
import { resourceKey } from '@/lib/model/kinds/common'
import { FORMAT_NAMES, JSON_SCHEMA_DRAFTS, LEVELS, WRITER_MODES } from '@/lib/model/schema-terms'
import type { Assessment } from '@/lib/review/assess'
import type { Holder } from '@/lib/review/plan-progress'
import type { Conflict } from '@/lib/review/rebase'
import type { Requirement } from '@/lib/review/requirements'

const strings = z.array(z.string())

export const json = z.any() as z.ZodType<Json>

const affected = z.array(z.object({ service: z.string(), team: z.string().optional(), sinks: strings.optional() }))

const findingShape = z.object({
  rule: z.string(),
  severity: z.enum(['error', 'warning', 'info']),
  message: z.string(),
  fix: z.string().optional(),
  resource: resourceKey.optional(),
  about: z.string().optional(),
  field: z.string().optional(),
  file: z.string().optional(),
  pointer: z.string().optional(),
  within: z.literal('schema-text').optional(),
  line: z.int().optional(),
  column: z.int().optional(),
  endLine: z.int().optional(),
  endColumn: z.int().optional(),
  witness: z.object({ value: json, read: json.optional() }).optional(),
  quickFixes: z
    .array(
      z.object({ title: z.string(), edits: z.array(z.object({ offset: z.int(), length: z.int(), text: z.string() })) }),
    )
    .optional(),
  affects: affected.optional(),
  clearedBy: z.literal('security').optional(),
  status: z.enum(['baseline', 'waived', 'observed', 'signed']).optional(),
})
export const findings = z.array(findingShape.meta({ id: 'Finding' })) satisfies z.ZodType<Finding[]>
const ruleFindings = z.array(findingShape.extend({ resource: resourceKey }).meta({ id: 'RuleFinding' }))

export const field = z
  .object({
    path: z.string(),
    name: z.string(),
    depth: z.int(),
    type: z.string(),
    required: z.boolean(),
    nullable: z.boolean(),
    default: json.optional(),
    description: z.string().optional(),
    unit: z.string().optional(),
    symbols: strings.optional(),
    aliases: strings.optional(),
    number: z.int().optional(),
    deprecated: z.boolean().optional(),
    tags: strings,
    pointer: z.string(),
    reference: z.string().optional(),
  })
  .meta({ id: 'Field' }) satisfies z.ZodType<Field>

export const fieldChange = z.object({
  kind: z.enum(['added', 'removed', 'renamed', 'changed']),
  path: z.string(),
  before: field.optional(),
  after: field.optional(),
  aspects: strings.optional(),
}) as z.ZodType<FieldChange>

export const source = z.object({
  format: z.enum(FORMAT_NAMES),
  text: z.string(),
  references: z.record(z.string(), z.string()).optional(),
  draft: z.enum(JSON_SCHEMA_DRAFTS).optional(),
  writers: z.enum(WRITER_MODES).optional(),
}) satisfies z.ZodType<SchemaSource>

export const rollout = z.enum(['any-order', 'consumers-first', 'producers-first', 'none'])

const verdict = z.enum(['compatible', 'incompatible', 'unknown'])

export const holder = z.object({
  kind: z.enum(['channel', 'dead-letter channel', 'sink']),
  name: z.string(),
  service: z.string().optional(),
  team: z.string().optional(),
  retention: z.string().optional(),
}) satisfies z.ZodType<Holder>

export const assessment = z
  .object({
    changes: z.array(
      z.object({
        key: resourceKey,
        summary: z.string(),
        settings: z.array(
          z.object({ path: z.string(), before: z.unknown().optional(), after: z.unknown().optional() }),
        ),
        fields: z.array(fieldChange),
        evolution: z
          .object({
            version: z.int(),
            level: z.enum(LEVELS),
            rollout,
            versions: z.array(
              z.object({ version: z.int(), binding: z.boolean(), backward: verdict, forward: verdict }),
            ),
          })
          .optional(),
        holders: z.array(holder).optional(),
      }),
    ),
    findings: ruleFindings,
    signOffs: z.array(
      z.object({
        id: z.string(),
        from: z.enum(['team', 'anyone', 'security', 'admin']),
        team: z.string().optional(),
        field: z.string().optional(),
        count: z.int(),
        reasons: strings,
        indispensable: z.literal(true).optional(),
      }),
    ),
    questions: z.array(z.object({ rule: z.string(), resource: resourceKey, statement: z.string() })),
    consumers: affected,
    newlyFailing: ruleFindings.optional(),
  })
  .meta({ id: 'Assessment' }) satisfies z.ZodType<Assessment>

export const requirement = z.object({
  id: z.string(),
  label: z.string(),
  met: z.boolean(),
  reasons: strings.readonly(),
  missing: z.string().optional(),
  field: z.string().optional(),
  signedBy: strings,
  waitingFor: strings,
}) satisfies z.ZodType<Requirement>

export const conflict = z.object({
  id: z.string(),
  key: resourceKey,
  pointer: z.string(),
  base: z.string(),
  proposed: z.string(),
  published: z.string(),
  canKeepBoth: z.boolean(),
}) satisfies z.ZodType<Conflict>
