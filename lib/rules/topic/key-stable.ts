import { channelsOfSchema, entriesOf, schemasOnChannel } from '@/lib/model/topology'
import { defineRule, type Violation } from '../rule'
import type { ChangeScope } from '../scope/change-scope'
import { plannedChangesOf } from '../scope/plans'
import { placeInStep } from '../scope/schema-steps'

/** A key whose field is gone changes too, though its template reads the same. */
function* lostKeyFields(scope: ChangeScope): Generator<Violation> {
  for (const step of scope.schemaSteps) {
    const lost = step.fieldChanges.filter((change) => change.kind === 'removed' || change.kind === 'renamed')
    for (const channel of lost.length > 0 ? channelsOfSchema(scope.after, step.to.name) : []) {
      const keys = entriesOf(channel)
        .filter(({ event }) => schemasOnChannel(scope.after, channel, [event]).includes(step.to.name))
        .map(({ key = channel.key }) => key)
      for (const { before, after } of lost) {
        if (!keys.some((key) => key?.includes(`{${before.path}}`))) continue
        yield {
          at: placeInStep(step, after),
          about: `${channel.name} ${before.path}`,
          field: before.path,
          message: `The key of ${channel.name} is made of "${before.path}", which is ${after ? 'renamed' : 'removed'}.`,
          fix: "Keep the field, or change the channel's key in the same proposal.",
        }
      }
    }
  }
}

export const keyStable = defineRule({
  id: 'topic/key-stable',
  requires: 'The key or partition count of an ordered or compacted channel changes only with a migration plan.',
  why: 'Records of one entity then land on another partition: order is lost, and compaction keeps both.',
  *checkChange(scope) {
    for (const { kind, what, from, at, about, affects, plan } of plannedChangesOf(scope)) {
      if (kind !== 'repartition' || plan) continue
      const fix = `Add a MigrationPlan from ${from}, or move to a new channel version.`
      yield { at, about, affects, message: `${what}, with no migration plan.`, fix }
    }
    yield* lostKeyFields(scope)
  },
})
