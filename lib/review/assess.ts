import { diffFields, type FieldChange } from '@/lib/formats/field-changes'
import type { Rollout, VersionVerdict } from '@/lib/formats/history'
import { taggedFieldsOf } from '@/lib/formats/tagged-fields'
import type { Change } from '@/lib/model/edit'
import { keyOf, type ResourceKey } from '@/lib/model/keys'
import { counted } from '@/lib/model/prose'
import type { Level } from '@/lib/model/schema-terms'
import type { Consumer } from '@/lib/model/topology'
import { isDevelopment, policyOf } from '@/lib/rules/policy'
import type { Question } from '@/lib/rules/rule'
import { questionsOf, type RuleFinding } from '@/lib/rules/run'
import { type ChangeRequest, ChangeScope } from '@/lib/rules/scope/change-scope'
import { type Affected, affectedOf } from '@/lib/rules/scope/impact'
import type { SchemaStep } from '@/lib/rules/scope/schema-steps'
import { kindOfChange } from './change-kind'
import { judgeChange, newlyFailing } from './judge'
import { type Holder, holdersOf } from './plan-progress'
import { reachOf } from './reach'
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
  /** Every consumer of a changed schema, event or channel, whether or not it is hurt. */
  consumers: Affected
  /** For a change to the policy. */
  newlyFailing?: RuleFinding[]
}

/** A wider pattern for development makes nothing fail, and is the loosest change that a policy can make. */
function leavingReview({ before, after, policy }: ChangeScope): string {
  const proposed = policyOf(after)
  const leaving = [...before.resources()].filter(
    (held) => isDevelopment(proposed, held) && !isDevelopment(policy, held),
  )
  if (leaving.length === 0) return ''
  return ` It takes ${counted(leaving.length, 'published resource')} out of review, such as ${leaving[0]?.name}.`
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
  if (key.startsWith('Policy/')) assessed.summary += leavingReview(scope)
  return assessed
}

function consumersOfChange(scope: ChangeScope): Consumer[] {
  const ofContracts = scope.changes
    .filter((change) => /^(Channel|Event)\//.test(change.key) && kindOfChange(change, undefined) === 'contract')
    .flatMap(({ key }) => reachOf(scope.before, key).consumers)
  return [...scope.schemaSteps.flatMap((step) => (step.comparison ? step.consumers : [])), ...ofContracts]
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
    consumers: affectedOf(consumersOfChange(scope)),
    newlyFailing: scope.changesTo('Policy').length > 0 ? newlyFailing(scope) : undefined,
  }
}
