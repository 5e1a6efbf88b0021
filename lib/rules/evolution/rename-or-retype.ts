import { isBlocking } from '@/lib/model/finding'
import { defineRule } from '../rule'
import { plannedChangesOf } from '../scope/plans'

export const renameOrRetype = defineRule({
  id: 'evolution/rename-or-retype',
  requires: 'A rename or type change goes to a new channel version. One that is proved safe may stay, with a plan.',
  why: "Even where the bytes still decode, consumers' code, queries and tables go by the old name and type.",
  fixed: true,
  *checkChange(scope) {
    for (const { kind, what, from, at, field, step, affects, plan } of plannedChangesOf(scope)) {
      if (kind !== 'rename-or-retype' || !step) continue
      const paths = [field, step.fieldChanges.find(({ before }) => before?.path === field)?.path]
      const breaks = step.comparison?.findings.some((found) => isBlocking(found) && paths.includes(found.field))
      if (!breaks && plan) continue
      yield {
        at,
        field,
        affects,
        about: field,
        message: breaks
          ? `${what}, which is not safe at ${step.comparison?.level}.`
          : `${what}, with no migration plan.`,
        fix: breaks
          ? 'Keep the field as it is, or publish the change on a new channel version.'
          : `Add a MigrationPlan from ${from} that names this field, or publish the change on a new channel version.`,
      }
    }
  },
})
