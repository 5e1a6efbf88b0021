import { outerName } from '@/lib/model/dotted-names'
import { isJsonObject, type Json, type JsonObject } from '@/lib/model/json'
import type { DocumentedField, HitListRow } from '@/lib/model/kinds/hit-list'

export type Scalar = string | number | boolean

/** All that the samples show of one place in a record. A list stands for its items. */
export interface Observation {
  scalars: Scalar[]
  members: Map<string, Observation>
  objects: number
  /** How many of the objects around it had it. */
  occurrences: number
  listDepth: number
  /** Inside how many lists a null was seen, and anything else that is no list. */
  nullDepths: Set<number>
  valueDepths: Set<number>
}

export function emptyObservation(): Observation {
  return {
    scalars: [],
    members: new Map(),
    objects: 0,
    occurrences: 0,
    listDepth: 0,
    nullDepths: new Set(),
    valueDepths: new Set(),
  }
}

function observe(seen: Observation, value: Json, depth = 0): void {
  if (value === null) {
    seen.nullDepths.add(depth)
  } else if (Array.isArray(value)) {
    seen.listDepth = Math.max(seen.listDepth, depth + 1)
    for (const item of value) observe(seen, item, depth + 1)
  } else if (isJsonObject(value)) {
    seen.objects += 1
    seen.valueDepths.add(depth)
    for (const [key, member] of Object.entries(value)) {
      const inner = seen.members.get(key) ?? emptyObservation()
      seen.members.set(key, inner)
      inner.occurrences += 1
      observe(inner, member)
    }
  } else {
    seen.scalars.push(value)
    seen.valueDepths.add(depth)
  }
}

function recordsIn(body: Json, path = ''): Json[] {
  const step = (values: Json[], key: string): Json[] =>
    values.flatMap((value) => (isJsonObject(value) && Object.hasOwn(value, key) ? (value[key] ?? []) : []))
  return path
    .split('.')
    .filter(Boolean)
    .reduce(step, Array.isArray(body) ? body : [body])
}

/** What upstream sent, one for each event that it would become. A bare value, as is common on MQTT, becomes `value`. */
export function recordsOf({ samples = [], records }: HitListRow): JsonObject[] {
  return samples
    .filter(({ emitted }) => !emitted)
    .flatMap(({ body }) => recordsIn(body, records))
    .map((record) => (isJsonObject(record) ? record : { value: record }))
}

export function observationOf(row: HitListRow): Observation {
  const seen = emptyObservation()
  for (const record of recordsOf(row)) observe(seen, record)
  return seen
}

export function* observedFields({ members }: Observation, prefix = ''): Generator<[path: string, Observation]> {
  for (const [key, member] of members) {
    yield [prefix + key, member]
    yield* observedFields(member, `${prefix}${key}.`)
  }
}

/** The outermost sampled fields that are no part of any record, such as a page's number or a second list. */
export function fieldsBesideRecords({ records, ...row }: HitListRow): string[] {
  if (!records) return []
  const leadsToRecords = (path: string): boolean => path === '' || records.startsWith(`${path}.`)
  return Array.from(observedFields(observationOf(row)), ([path]) => path).filter(
    (path) => path !== records && !leadsToRecords(path) && leadsToRecords(outerName(path)),
  )
}

/** The documented fields of a record, by their paths within it. */
export function documentedFields({ documented = [], records }: HitListRow): Map<string, DocumentedField> {
  const prefix = records ? `${records}.` : ''
  return new Map(
    documented.filter(({ path }) => path.startsWith(prefix)).map((field) => [field.path.slice(prefix.length), field]),
  )
}

/** Where a row's records could be: its lists of objects, and the objects that an envelope may wrap. */
export function recordPaths(row: HitListRow): string[] {
  const isNearTop = (path: string): boolean => path.split('.').length <= 2
  const seen = [...observedFields(observationOf({ ...row, records: undefined }))].filter(
    ([path, { listDepth, objects }]) => objects > 0 && (listDepth > 0 || isNearTop(path)),
  )
  const documented = (row.documented ?? []).filter(
    ({ path, isList, type }) => type === 'object' && (isList || isNearTop(path)),
  )
  return [...new Set([...seen.map(([path]) => path), ...documented.map(({ path }) => path)])]
}

export function typesOf({ scalars, objects }: Observation): Set<NonNullable<DocumentedField['type']>> {
  const types = new Set(
    scalars.map((value) => (Number.isInteger(value) ? 'integer' : (typeof value as 'string' | 'number' | 'boolean'))),
  )
  if (types.has('number')) types.delete('integer')
  return new Set([...types, ...(objects > 0 ? (['object'] as const) : [])])
}
