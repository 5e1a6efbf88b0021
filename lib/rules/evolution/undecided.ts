import { inspectVersion } from '@/lib/formats/catalog-schemas'
import { digestOf } from '@/lib/model/digest'
import { defineRule } from '../rule'
import { placeInStep } from '../scope/schema-steps'
import { comparisonFindings } from './comparison-findings'

export const evolutionUndecided = defineRule({
  id: 'evolution/undecided',
  requires: 'The comparison reached a verdict. Only a waiver that a security approver has signed excuses it.',
  why: 'What cannot be proved safe must not pass as if it were.',
  appliesInDevelopment: true,
  *checkChange(scope) {
    yield* comparisonFindings(scope, 'evolution/undecided')

    for (const step of scope.schemaSteps) {
      if (!inspectVersion(scope.after, step.to.name)?.usable) continue
      const unreadable = step.comparison?.versions.find(
        ({ version, binding }) => binding && !inspectVersion(scope.before, step.from.name, version)?.usable,
      )
      if (!unreadable) continue
      yield {
        at: placeInStep(step),
        about: `schema@${digestOf({ text: step.to.text }).slice(0, 12)}`,
        message: `Version ${unreadable.version} of ${step.from.name} is invalid, so nothing can be compared with it.`,
        fix: 'Check the change against real records, and ask for a waiver.',
      }
    }
  },
})
