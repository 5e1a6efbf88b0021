import { defineRule } from '../rule'
import { plannedChangesOf } from '../scope/plans'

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
  },
})
