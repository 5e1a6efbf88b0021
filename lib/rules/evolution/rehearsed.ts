import { keyOf } from '@/lib/model/keys'
import { at, defineRule } from '../rule'
import { plannedChangesOf } from '../scope/plans'

export const rehearsed = defineRule({
  id: 'evolution/rehearsed',
  requires:
    'A change that needs a plan links to its trial run outside production. Of other schema changes, it is asked.',
  why: "A comparison sees the schemas, but not the consumers' code.",
  *checkChange(scope) {
    for (const plan of new Set(Array.from(plannedChangesOf(scope), (change) => change.plan))) {
      if (!plan || plan.rehearsal) continue
      const message = `The plan ${plan.name} links to no trial run outside production.`
      yield {
        at: at(plan, 'rehearsal'),
        message,
        fix: 'Try the change on another stage, and link to the run as rehearsal.',
      }
    }
  },
  *ask(scope) {
    const planned = new Set(Array.from(plannedChangesOf(scope), ({ step }) => step))
    for (const step of scope.schemaSteps) {
      if (!step.comparison || planned.has(step)) continue
      yield { resource: keyOf(step.to), statement: `The change to ${step.to.name} has been tried outside production.` }
    }
  },
})
