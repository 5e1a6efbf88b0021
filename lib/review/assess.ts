import { diffFields, type FieldChange } from '@/lib/formats/field-changes'
import type { Rollout, VersionVerdict } from '@/lib/formats/history'
import { taggedFieldsOf } from '@/lib/formats/tagged-fields'
import type { Change } from '@/lib/model/edit'
import { keyOf, type ResourceKey } from '@/lib/model/keys'
import type { Level } from '@/lib/model/schema-terms'
import type { Question } from '@/lib/rules/rule'
import { questionsOf, type RuleFinding } from '@/lib/rules/run'
import { type ChangeRequest, ChangeScope } from '@/lib/rules/scope/change-scope'
import { type Affected, affectedOf } from '@/lib/rules/scope/impact'
import type { SchemaStep } from '@/lib/rules/scope/schema-steps'
import { judgeChange, newlyFailing } from './judge'
import { type Holder, holdersOf } from './plan-progress'
import { type SignOff, signOffsOf } from './sign-offs'
import { type SettingChange, settingChangesOf, summarise } from './summary'

export interface AssessedChange {
  key: ResourceKey
  summary: string
  settings: SettingChange[]
  fields: FieldChange[]
  /** For a schema that gets a version on top of earlier ones. */
  evolution?: { version: number; level: Level; rollout: Rollout; versions: VersionVerdict[] }
  /** For a removal that the law requires. */
  holders?: Holder[]
}

/** All that can be said of a change before anyone has voted on it. */
export interface Assessment {
  changes: AssessedChange[]
  findings: RuleFinding[]
  signOffs: SignOff[]
  questions: (Question & { rule: string })[]
  /** Every consumer of a changed schema, whether or not it is hurt. */
  consumers: Affected
  /** For a change to the policy. */
  newlyFailing?: RuleFinding[]
}

function assessChange(scope: ChangeScope, change: Change, step: SchemaStep | undefined): AssessedChange {
  const { key, after } = change
  const newFields = !step && after?.kind === 'Schema' && !change.before ? taggedFieldsOf(scope.after, after) : []
  const assessed: AssessedChange = {
    key,
    summary: summarise(change, step),
    settings: settingChangesOf(change),
    fields: step?.fieldChanges ?? diffFields([], newFields),
  }
  if (step?.comparison) {
    const { level, rollout, versions } = step.comparison
    const version = scope.after.versionsOf(step.to.name).at(-1)?.version ?? 1
    assessed.evolution = { version, level, versions, rollout: scope.statedRollout.get(step.to.name) ?? rollout }
  }
  if (after?.kind === 'MigrationPlan' && after.legal) assessed.holders = holdersOf(scope.before, after)
  return assessed
}

/** The editor, the proposal page, the command line and the publishing transaction all ask this. */
export function assess(request: ChangeRequest): Assessment {
  const scope = new ChangeScope(request)
  const findings = judgeChange(scope)
  const ownSteps = scope.schemaSteps.filter(({ swappedAt }) => !swappedAt)
  const steps = new Map(ownSteps.map((step) => [keyOf(step.to), step]))
  const followers = ownSteps
    .filter(({ to }) => !scope.changed.has(keyOf(to)))
    .map(({ from, to }): Change => ({ key: keyOf(to), before: from, after: to }))
  return {
    changes: [...scope.changes, ...followers].map((change) => assessChange(scope, change, steps.get(change.key))),
    findings,
    signOffs: signOffsOf(scope, findings),
    questions: questionsOf(scope),
    consumers: affectedOf(scope.schemaSteps.flatMap((step) => (step.comparison ? step.consumers : []))),
    newlyFailing: scope.changesTo('Policy').length > 0 ? newlyFailing(scope) : undefined,
  }
}
