import { schemaSource } from '@/lib/formats/catalog-schemas'
import { diffFields, type FieldChange } from '@/lib/formats/field-changes'
import type { Field } from '@/lib/formats/format'
import { compareWithHistory, type Evolution } from '@/lib/formats/history'
import { inspectSchema } from '@/lib/formats/inspect'
import { taggedFieldsOf } from '@/lib/formats/tagged-fields'
import type { Catalog } from '@/lib/model/catalog'
import { splitKey } from '@/lib/model/keys'
import type { Channel } from '@/lib/model/kinds/channel'
import type { Schema } from '@/lib/model/kinds/schema'
import type { Level } from '@/lib/model/schema-terms'
import { type Consumer, consumersOfSchema, entriesOf, schemasOfEvent } from '@/lib/model/topology'
import { isDevelopment } from '../policy'
import { at, inSchemaText, type Place } from '../rule'
import { bindingHistory, predecessorOf, withSource } from './binding-history'
import type { ChangeScope } from './change-scope'

/** What readers of `from` will get next: its new version, or another schema that an event or channel puts in its place. */
export interface SchemaStep {
  from: Schema
  to: Schema
  /** Where the other schema is named, when there is one. */
  swappedAt?: Place
  /** Absent where only tags changed. */
  comparison?: Evolution & { level: Level }
  oldFields: Field[]
  fieldChanges: FieldChange[]
  consumers: Consumer[]
}

/** Where to report on a field of the new schema, or on the schema as a whole. */
export function placeInStep({ to, swappedAt }: SchemaStep, field?: Field): Place {
  return swappedAt ?? inSchemaText(to, field?.reference === undefined ? field?.pointer : '')
}

interface Pair {
  from: string | undefined
  to: string | undefined
  swappedAt?: Place
}

/** The schema of each thing that a channel carries. */
function carriedSchemas(catalog: Catalog, channel: Channel): Map<string, string | undefined> {
  return new Map([
    ...entriesOf(channel).map(({ event, schema }) => [event, schema ?? catalog.get('Event', event)?.schema] as const),
    ...(channel.messages ?? []).map(({ name, schema }) => [name, schema] as const),
  ])
}

/** Consumers tell events apart by type, so a newcomer with a type that the channel already carries reaches them too. */
function* namesakesOn(scope: ChangeScope, before: Channel, after: Channel): Generator<Pair> {
  const typed = (catalog: Catalog, channel: Channel): { event: string; type: string; schema?: string }[] =>
    entriesOf(channel).map(({ event, schema }) => {
      const found = catalog.get('Event', event)
      return { event, type: found?.type ?? event, schema: schema ?? found?.schema }
    })
  const known = typed(scope.before, before)
  const typeOf = new Map(known.map(({ event, type }) => [event, type]))
  const schemaOf = new Map(known.map(({ type, schema }) => [type, schema]))
  for (const { event, type, schema } of typed(scope.after, after)) {
    if (typeOf.get(event) === type || schemaOf.get(type) === schema) continue
    yield { from: schemaOf.get(type), to: schema, swappedAt: at(after, 'events') }
  }
}

function* pairsOf(scope: ChangeScope): Generator<Pair> {
  for (const key of scope.affected) {
    const { kind, name } = splitKey(key)
    if (kind === 'Schema') yield { from: name, to: name }
    const [before, after] = [scope.before.lastKnown(key), scope.after.byKey(key)]
    if (before?.kind === 'Channel' && after?.kind === 'Channel') yield* namesakesOn(scope, before, after)
  }
  for (const { after } of scope.changesTo('Event')) {
    const before = after && scope.before.lastKnown(`Event/${after.name}`)
    if (!after || before?.kind !== 'Event') continue
    if (before.schema !== after.schema) yield { from: before.schema, to: after.schema, swappedAt: at(after, 'schema') }
    const twins = (after.alternateSchemas ?? []).filter((name) => !before.alternateSchemas?.includes(name))
    for (const from of schemasOfEvent(before)) {
      const format = scope.before.get('Schema', from)?.format
      for (const to of twins.filter((name) => name !== from && scope.after.get('Schema', name)?.format === format)) {
        yield { from, to, swappedAt: at(after, 'alternateSchemas') }
      }
    }
  }
  for (const { after } of scope.changesTo('Channel')) {
    const before = after && scope.before.lastKnown(`Channel/${after.name}`)
    if (!after || before?.kind !== 'Channel') continue
    const carried = carriedSchemas(scope.after, after)
    for (const [name, from] of carriedSchemas(scope.before, before)) {
      if (from !== carried.get(name)) yield { from, to: carried.get(name), swappedAt: at(after, 'events') }
    }
  }
}

function stepOf(scope: ChangeScope, pair: Pair): SchemaStep | undefined {
  const { before, after, policy, now } = scope
  const from = pair.from === undefined ? undefined : predecessorOf(before, pair.from)
  const to = after.get('Schema', pair.to)
  const source = to && schemaSource(after, to.name)
  if (!from || !to || !source) return undefined

  const isAdded = after.historyOf(to.name).length > before.historyOf(to.name).length
  // Deleting the latest version puts an earlier one before readers, which in production is a step like any other.
  const [was, is] = [before, after].map((catalog) => catalog.versionsOf(to.name).at(-1)?.version)
  const isNewText = from.name !== to.name || isAdded || (was !== is && !isDevelopment(policy, from))
  if (!isNewText && from === to) return undefined
  const request = withSource(bindingHistory(before, from, now, { catalog: after, schema: to }), source)
  const comparison = isNewText ? { ...compareWithHistory(request), level: request.level } : undefined

  const oldFields = taggedFieldsOf(before, from)
  const consumers = [...consumersOfSchema(before, from.name), ...consumersOfSchema(after, to.name)]
  return {
    from,
    to,
    swappedAt: pair.swappedAt,
    comparison,
    oldFields,
    fieldChanges: inspectSchema(source).usable ? diffFields(oldFields, taggedFieldsOf(after, to)) : [],
    consumers: consumers.filter(({ service }) => !isDevelopment(policy, service)),
  }
}

export function schemaStepsOf(scope: ChangeScope): SchemaStep[] {
  const pairs = new Map<string, Pair>()
  for (const pair of pairsOf(scope)) {
    const id = JSON.stringify([pair.from, pair.to])
    if (!pairs.has(id)) pairs.set(id, pair)
  }
  return [...pairs.values()].flatMap((pair) => stepOf(scope, pair) ?? [])
}
