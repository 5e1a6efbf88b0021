import type { FieldChange } from '@/lib/formats/field-changes'
import type { Field } from '@/lib/formats/format'
import { taggedFieldsOf } from '@/lib/formats/tagged-fields'
import type { Catalog } from '@/lib/model/catalog'
import { allOf } from '@/lib/model/prose'
import { entriesOf, schemasOnChannel } from '@/lib/model/topology'
import type { Channel } from '@/lib/model/kinds/channel'
import { at, defineRule, type Place, type Violation } from '../rule'
import type { ChangeScope } from '../scope/change-scope'
import { hurtBy, isRetyped } from '../scope/impact'
import { placeInStep, type SchemaStep } from '../scope/schema-steps'

function needsSignOff(place: Place, { path, tags }: Field, happens: string): Violation {
  return {
    at: place,
    about: path,
    field: path,
    clearedBy: 'security',
    message: `The field "${path}", tagged ${allOf(tags)}, ${happens}.`,
    fix: 'Keep it as it is, or have a security approver sign off this field on the proposal.',
  }
}

function isTagged({ tags }: Field): boolean {
  return tags.length > 0
}

function lostTags(before: Field, after: Field): string[] {
  return before.tags.filter((tag) => !after.tags.includes(tag))
}

function whatHappens(step: SchemaStep, change: FieldChange): string | undefined {
  const { before, after } = change
  if (!before || !after) return before && 'is removed'
  if (change.kind === 'renamed') return `is renamed to "${after.name}"`
  if (isRetyped(step, change)) return `changes from ${before.type} to ${after.type}`
  if (lostTags(before, after).length > 0) return `loses the tag ${allOf(lostTags(before, after))}`
  return after.deprecated && !before.deprecated ? 'is deprecated' : undefined
}

function fieldsOnChannel(catalog: Catalog, channel: Channel, events?: string[]): Field[] {
  return schemasOnChannel(catalog, channel, events).flatMap((name) => {
    const schema = catalog.get('Schema', name)
    return schema ? taggedFieldsOf(catalog, schema) : []
  })
}

function* withinSchemas(scope: ChangeScope): Generator<Violation> {
  for (const step of scope.schemaSteps) {
    for (const change of step.fieldChanges) {
      const { kind, before, after } = change
      if (!before) continue
      const inside = kind === 'renamed' ? step.oldFields.filter(({ path }) => path.startsWith(`${before.path}.`)) : []
      for (const field of [before, ...inside].filter(isTagged)) {
        const happens = field === before ? whatHappens(step, change) : `moves to "${change.path}"`
        const isStillRead = kind === 'changed' && !isRetyped(step, change)
        const affects = isStillRead ? [] : hurtBy(scope.before, step, field.path)
        if (happens) yield { ...needsSignOff(placeInStep(step, after), field, happens), affects }
      }
    }
  }
}

function* withRemovedSchemas(scope: ChangeScope): Generator<Violation> {
  for (const { before, after } of scope.changesTo('Schema')) {
    if (!before || after) continue
    for (const field of taggedFieldsOf(scope.before, before).filter(isTagged)) {
      yield needsSignOff(at(before), field, 'is removed with its schema')
    }
  }
}

function* leftBehind(scope: ChangeScope, fields: Field[], to: Channel, where: string): Generator<Violation> {
  const successors = fieldsOnChannel(scope.after, to)
  for (const field of new Map(fields.filter(isTagged).map((found) => [found.path, found])).values()) {
    const namesakes = successors.filter(({ path }) => path === field.path)
    const isIntact = (next: Field): boolean =>
      next.type === field.type && lostTags(field, next).length === 0 && (!next.deprecated || !!field.deprecated)
    if (namesakes.some(isIntact)) continue
    yield needsSignOff(
      at(to, 'events'),
      field,
      `${namesakes.length > 0 ? 'has another type or fewer tags on' : 'is missing from'} ${where}`,
    )
  }
}

/** A new channel, or a new event in the place of an old one, is a way to leave a field behind with no schema changing. */
function* acrossChannels(scope: ChangeScope): Generator<Violation> {
  for (const { from, to } of scope.successions) {
    yield* leftBehind(scope, fieldsOnChannel(scope.before, from), to, `${to.name}, which takes over from ${from.name}`)
  }
  for (const { before, after } of scope.changesTo('Channel')) {
    if (!before || !after) continue
    const kept = new Set(entriesOf(after).map(({ event }) => event))
    const leaving = entriesOf(before)
      .map(({ event }) => event)
      .filter((event) => !kept.has(event))
    if (leaving.length === 0) continue
    yield* leftBehind(
      scope,
      fieldsOnChannel(scope.before, before, leaving),
      after,
      `${after.name} without ${allOf(leaving)}`,
    )
  }
}

export const fieldsProtected = defineRule({
  id: 'fields/protected',
  requires:
    'A tagged field is not removed, renamed, retyped, deprecated or untagged unless a security approver signs off that field. This holds across channel versions too.',
  why: 'Erasure, consent and access control downstream find these fields by name and type.',
  fixed: true,
  checkChange: (scope) => [...withinSchemas(scope), ...withRemovedSchemas(scope), ...acrossChannels(scope)],
})
