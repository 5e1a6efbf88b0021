import type { JsonObject } from '@/lib/model/json'
import { planFields, type FieldPlan, type SchemaPair } from './schema-generator'

export type JsonFormat = 'json-schema' | 'json-structure'

const money = (amount: JsonObject): JsonObject => ({
  type: 'object',
  properties: { amount, currency: { type: 'string' } },
  required: ['amount', 'currency'],
})
const COMMON = {
  string: { type: 'string' },
  boolean: { type: 'boolean' },
  optional: { type: ['string', 'null'] },
  list: { type: 'array', items: { type: 'string' } },
  enum: { type: 'string', enum: ['NEW', 'OPEN', 'CLOSED'] },
}
const TYPES: Record<JsonFormat, Record<FieldPlan['kind'], JsonObject>> = {
  'json-schema': {
    ...COMMON,
    int: { type: 'integer', minimum: 0, maximum: 1000 },
    long: { type: 'integer', minimum: 0 },
    double: { type: 'number' },
    time: { type: 'string', format: 'date-time' },
    record: money({ type: 'integer' }),
  },
  'json-structure': {
    ...COMMON,
    int: { type: 'int16' },
    long: { type: 'int32' },
    double: { type: 'double', unit: 'm' },
    time: { type: 'datetime' },
    record: money({ type: 'int64' }),
  },
}
const HEADERS = {
  'json-schema': { $schema: 'http://json-schema.org/draft-07/schema#' },
  'json-structure': {
    $schema: 'https://json-structure.org/meta/extended/v0/#',
    $id: 'https://example.com/event',
    $uses: ['JSONStructureUnits'],
    name: 'Event',
  },
}

export function jsonPair(format: JsonFormat, fields: number, seed: number): SchemaPair {
  const write = (plan: FieldPlan[]): string => {
    const properties = plan.map(({ name, kind, description }) => [name, { ...TYPES[format][kind], description }])
    const required = plan.filter(({ kind }) => kind !== 'optional').map(({ name }) => name)
    return JSON.stringify(
      { ...HEADERS[format], type: 'object', properties: Object.fromEntries(properties), required },
      null,
      2,
    )
  }
  const [old, next] = planFields(fields, seed)
  return { old: write(old), new: write(next) }
}
