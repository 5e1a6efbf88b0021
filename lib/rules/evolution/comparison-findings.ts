import { digestOf } from '@/lib/model/digest'
import { inSchemaText, type Violation } from '../rule'
import type { ChangeScope } from '../scope/change-scope'
import { hurtBy } from '../scope/impact'

/** What the comparison of each changed schema found under one rule, with whom it hurts. */
export function* comparisonFindings(scope: ChangeScope, ruleId: string): Generator<Violation> {
  for (const step of scope.schemaSteps) {
    const { from, to, swappedAt, comparison } = step
    const found = comparison?.findings.filter(({ rule }) => rule === ruleId) ?? []
    for (const { pointer, message, fix, field, witness, ...inText } of found) {
      const violation = {
        fix,
        field,
        witness,
        // With the text in it, a waiver holds for this one change and no later one.
        about: `${field ?? 'schema'}@${digestOf({ text: to.text }).slice(0, 12)}`,
        affects: inText.severity === 'error' ? hurtBy(scope.before, step, field) : undefined,
      }
      yield swappedAt
        ? { ...violation, at: swappedAt, message: `${to.name} takes the place of ${from.name}. ${message}` }
        : { ...inText, ...violation, at: inSchemaText(to, pointer), message }
    }
  }
}
