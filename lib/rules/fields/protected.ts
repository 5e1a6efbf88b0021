import type { FieldChange } from '@/lib/formats/field-changes'
import type { Field } from '@/lib/formats/format'
import { taggedFieldsOf } from '@/lib/formats/tagged-fields'
import type { Catalog } from '@/lib/model/catalog'
import { allOf } from '@/lib/model/prose'
import { schemasOnChannel } from '@/lib/model/topology'
import type { Channel } from '@/lib/model/kinds/channel'
import { at, defineRule, type Place, type Violation } from '../rule'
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

function fieldsOnChannel(catalog: Catalog, channel: Channel): Field[] {
  return schemasOnChannel(catalog, channel).flatMap((name) => {
    const schema = catalog.get('Schema', name)
    return schema ? taggedFieldsOf(catalog, schema) : []
  })
}

export const fieldsProtected = defineRule({
  id: 'fields/protected',
  requires:
    'A tagged field is not removed, renamed, retyped, deprecated or untagged unless a security approver signs off that field. This holds across channel versions too.',
  why: 'Erasure, consent and access control downstream find these fields by name and type.',
  fixed: true,
  *checkChange(scope) {
    for (const step of scope.schemaSteps) {
      for (const change of step.fieldChanges) {
        if (!change.before) continue
        const moved =
          change.kind === 'renamed'
            ? step.oldFields.filter(({ path }) => path.startsWith(`${change.before.path}.`))
            : []
        for (const field of [change.before, ...moved].filter(({ tags }) => tags.length > 0)) {
          const happens = field === change.before ? whatHappens(step, change) : `moves to "${change.path}"`
          const affects =
            change.kind === 'changed' && !isRetyped(step, change) ? [] : hurtBy(scope.before, step, field.path)
          if (happens) yield { ...needsSignOff(placeInStep(step, change.after), field, happens), affects }
        }
      }
    }

    for (const { before, after } of scope.changesTo('Schema')) {
      if (!before || after) continue
      for (const field of taggedFieldsOf(scope.before, before).filter(({ tags }) => tags.length > 0)) {
        yield needsSignOff(at(before), field, 'is removed with its schema')
      }
    }

    for (const { from, to } of scope.successions) {
      const successors = fieldsOnChannel(scope.after, to)
      const tagged = fieldsOnChannel(scope.before, from).filter(({ tags }) => tags.length > 0)
      for (const field of new Map(tagged.map((found) => [found.path, found])).values()) {
        const namesakes = successors.filter(({ path }) => path === field.path)
        const isIntact = (next: Field): boolean =>
          next.type === field.type && lostTags(field, next).length === 0 && (!next.deprecated || !!field.deprecated)
        if (namesakes.some(isIntact)) continue
        const happens = namesakes.length > 0 ? 'has another type or fewer tags on' : 'is missing from'
        yield needsSignOff(at(to, 'events'), field, `${happens} ${to.name}, which takes over from ${from.name}`)
      }
    }
  },
})
