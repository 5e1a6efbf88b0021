import { keyOf } from '@/lib/model/keys'
import { allOf } from '@/lib/model/prose'
import { at, defineRule, missing } from '../rule'
import { plannedChangesOf } from '../scope/plans'

export const migrationPlan = defineRule({
  id: 'evolution/migration-plan',
  requires: "A removal, and a new channel version, come with a plan: steps, each consumer's part and a sunset date.",
  why: 'With no plan and no date, the old way runs for ever or stops by surprise.',
  *checkChange(scope) {
    const reported = new Set<string>()
    for (const change of plannedChangesOf(scope)) {
      const { kind, what, from, field, affects, plan } = change
      if (!plan) {
        if (kind !== 'removal' && kind !== 'new-version') continue
        const message = `${what}, with no migration plan.`
        yield { at: change.at, about: field, field, affects, message, fix: `Add a MigrationPlan from ${from}.` }
        continue
      }

      const assigned = new Set(plan.consumers?.filter(({ part }) => part.trim()).map(({ service }) => service))
      const gaps = [
        ...missing({ steps: plan.steps?.length, 'a sunset date': plan.sunset ?? plan.legal?.deadline }),
        ...affects.filter(({ service }) => !assigned.has(service)).map(({ service }) => `a part for ${service}`),
      ].filter((gap) => !reported.has(`${keyOf(plan)} ${gap}`))
      if (gaps.length === 0) continue
      for (const gap of gaps) reported.add(`${keyOf(plan)} ${gap}`)
      yield {
        at: at(plan),
        about: gaps.join(', '),
        message: `${what}, but the plan ${plan.name} lacks ${allOf(gaps)}.`,
        fix: 'Complete the plan.',
      }
    }
  },
})
