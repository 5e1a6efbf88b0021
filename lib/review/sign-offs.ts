import { inspectVersion } from '@/lib/formats/catalog-schemas'
import { describeFieldChange } from '@/lib/formats/describe-field-change'
import { isSame } from '@/lib/model/digest'
import { keyOf, type ResourceKey, splitKey } from '@/lib/model/keys'
import { allOf } from '@/lib/model/prose'
import { ownerOf, type Resource } from '@/lib/model/resource'
import { isScope } from '@/lib/model/subjects'
import { channelsOfEvent, consumersOf } from '@/lib/model/topology'
import { isDevelopment } from '@/lib/rules/policy'
import type { RuleFinding } from '@/lib/rules/run'
import type { ChangeScope } from '@/lib/rules/scope/change-scope'
import { type Affected, affectedOf, harmfulChangesOf, hurtBy } from '@/lib/rules/scope/impact'
import { planForField } from '@/lib/rules/scope/plans'
import { retirementsOf } from '@/lib/rules/scope/retirements'
import { type ChangeKind, kindOfChange, kindOfStep } from './change-kind'
import { changedTermsOf } from './changed-terms'
import { nounOf } from './summary'

/** A signature that a change needs, from someone who did not write it. */
export interface SignOff {
  id: string
  /** `team`: an approver of `team`. `anyone`: any approver, where there is no team to ask yet. */
  from: 'team' | 'anyone' | 'security' | 'admin'
  team?: string
  /** A protected field that the approver has to sign by name, as `fieldId` gives it. */
  field?: string
  count: number
  reasons: string[]
  /** An emergency publish cannot stand in for it. */
  indispensable?: true
}

type Need = Omit<SignOff, 'id' | 'count' | 'reasons'> & { reason: string; count?: number }
type Needs = Generator<Need>

export function fieldId({ resource, field }: Pick<RuleFinding, 'resource' | 'field'>): string {
  return `${resource}#${field}`
}

/** A team that this very change creates has nobody to ask. */
function fromTeam(scope: ChangeScope, team: string | undefined, reason: string, count?: number): Need {
  return scope.before.get('Team', team) ? { from: 'team', team, reason, count } : { from: 'anyone', reason, count }
}

function* fromOwner(scope: ChangeScope, owned: Resource | undefined, reason: string, kind?: ChangeKind): Needs {
  if (!owned || isDevelopment(scope.policy, owned)) return
  const count = scope.policy.approvals?.[kind ?? 'contract'] ?? 1
  if (count > 0) yield fromTeam(scope, ownerOf(owned), reason, count)
}

function* fromConsumers(scope: ChangeScope, affected: Affected, reason: string): Needs {
  for (const { service: name } of affected) {
    const service = scope.before.get('Service', name)
    if (service && !isDevelopment(scope.policy, service)) yield fromTeam(scope, service.owner, `${name} ${reason}`)
  }
}

function* ownership(scope: ChangeScope): Needs {
  const steps = new Map(scope.schemaSteps.filter(({ swappedAt }) => !swappedAt).map((step) => [keyOf(step.to), step]))
  for (const change of scope.changes) {
    const { kind, name } = splitKey(change.key)
    if (kind === 'RegistryConfig') continue
    const changeKind = kindOfChange(change, steps.get(change.key))
    const published = scope.before.lastKnown(change.key)
    for (const side of [published, change.after]) {
      yield* fromOwner(scope, side, `Owns the ${nounOf(kind)} ${name}.`, changeKind)
    }
  }
  for (const [key, step] of steps) {
    if (scope.changed.has(key)) continue
    yield* fromOwner(
      scope,
      step.from,
      `Owns ${step.from.name}, which gets a version through a reference.`,
      kindOfStep(step),
    )
  }
}

function* channelUse(scope: ChangeScope): Needs {
  for (const { before, after } of scope.changesTo('Service')) {
    for (const side of ['produces', 'consumes'] as const) {
      for (const { channel: name } of after?.[side] ?? []) {
        const channel = scope.before.get('Channel', name)
        const isNew = !before?.[side]?.some((use) => use.channel === name)
        const isAllowed = side === 'consumes' && (channel?.access?.some((team) => team === after?.owner) ?? true)
        if (isNew && !isAllowed) yield* fromOwner(scope, channel, `${after?.name} newly ${side} on ${name}.`)
      }
    }
  }

  for (const { from, to } of scope.successions) {
    yield* fromOwner(scope, from, `${to.name} takes over from ${from.name}.`)
  }
}

function* harmToConsumers(scope: ChangeScope, findings: RuleFinding[]): Needs {
  for (const step of scope.schemaSteps) {
    for (const change of harmfulChangesOf(step)) {
      const path = change.before?.path ?? change.path
      if (change.kind === 'removed' && planForField(scope, step, path)?.legal) continue
      yield* fromConsumers(scope, hurtBy(scope.before, step, path), `is affected: ${describeFieldChange(change)}`)
    }
  }
  for (const { rule, status, affects = [], message } of findings) {
    const isLetThrough = rule.startsWith('evolution/') && (status === 'waived' || status === 'observed')
    if (isLetThrough) yield* fromConsumers(scope, affects, `is affected: ${message}`)
  }
  for (const { consumers, reason } of changedTermsOf(scope)) yield* fromConsumers(scope, affectedOf(consumers), reason)
  for (const { what, consumers, isPastSunset } of retirementsOf(scope)) {
    if (!isPastSunset) yield* fromConsumers(scope, affectedOf(consumers), `is affected: ${what}.`)
  }
}

function* taggedFields(scope: ChangeScope, findings: RuleFinding[]): Needs {
  for (const finding of findings.filter(({ clearedBy, severity }) => clearedBy && severity === 'error')) {
    yield { from: 'security', field: fieldId(finding), reason: finding.message, indispensable: true }
  }
  for (const step of scope.schemaSteps.filter(({ from }) => !isDevelopment(scope.policy, from))) {
    const kept = inspectVersion(scope.after, step.to.name)?.tags
    const lost = inspectVersion(scope.before, step.from.name)?.tags.filter((tag) => !kept?.includes(tag)) ?? []
    if (lost.length > 0) {
      const reason = `${step.from.name} loses the tag ${allOf(lost)} of its root, which has the whole payload encrypted.`
      yield { from: 'security', reason, indispensable: true }
    }
    for (const change of step.fieldChanges) {
      if (change.kind !== 'changed' || change.before.tags.length === 0) continue
      if (change.aspects.some((aspect) => aspect !== 'tags')) {
        yield { from: 'security', reason: `A tagged field changes: ${describeFieldChange(change)}` }
      }
    }
  }
}

function consumersOfTarget(scope: ChangeScope, key: ResourceKey): Affected {
  const { kind, name } = splitKey(key)
  const channels = kind === 'Event' ? channelsOfEvent(scope.before, name) : [scope.before.byKey(key)]
  return affectedOf(
    channels.flatMap((found) => (found?.kind === 'Channel' ? consumersOf(scope.before, found.name) : [])),
  )
}

/** Resources that say what others may do answer to those others, and not only to their own owner. */
function* governance(scope: ChangeScope): Needs {
  const ownerAt = (key: ResourceKey): Resource | undefined => scope.before.lastKnown(key) ?? scope.after.byKey(key)
  if (scope.changesTo('Policy').length > 0)
    yield { from: 'security', reason: 'The policy changes.', indispensable: true }

  for (const config of scope.changesTo('RegistryConfig').flatMap(({ before, after }) => after ?? before ?? [])) {
    const { name } = config
    if (!isScope(name)) {
      // The schema comes first, so that naming another owner in the config gains nothing.
      const owned = ownerAt(`Schema/${name}`) ?? ownerAt(keyOf(config))
      yield* fromOwner(scope, owned, `The registry's settings for ${name} change.`)
    } else if (!isDevelopment(scope.policy, config)) {
      yield { from: 'security', reason: "The registry's settings change for many subjects.", indispensable: true }
    }
  }

  for (const { before, after } of scope.changesTo('Team')) {
    if (isSame([before?.members ?? [], before?.groups ?? []], [after?.members ?? [], after?.groups ?? []])) continue
    yield { from: 'admin', reason: `The members of ${(after ?? before)?.name} change.`, indispensable: true }
  }

  for (const { after: waiver } of scope.changesTo('Waiver')) {
    if (!waiver) continue
    const reason = `A waiver excuses ${waiver.rule} on ${splitKey(waiver.resource).name}.`
    yield* fromOwner(scope, ownerAt(waiver.resource), reason)
    const isOfSecurity = waiver.rule.startsWith('security/') || waiver.rule === 'evolution/undecided'
    if (isOfSecurity) yield { from: 'security', reason, indispensable: true }
  }

  for (const { before, after: plan } of scope.changesTo('MigrationPlan')) {
    const from = plan?.from ?? before?.from
    if (from) yield* fromOwner(scope, ownerAt(from), `A migration plan concerns ${splitKey(from).name}.`)
    if (plan?.legal) {
      yield {
        from: 'security',
        reason: `A removal is said to be required by law: ${plan.legal.basis}`,
        indispensable: true,
      }
    } else if (plan?.sunset) {
      const isAgreed =
        before?.from === plan.from && !before.legal && before.sunset !== undefined && before.sunset <= plan.sunset
      const reason = `has to leave ${splitKey(plan.from).name} by ${plan.sunset}.`
      if (!isAgreed) yield* fromConsumers(scope, consumersOfTarget(scope, plan.from), reason)
    }
  }
}

export function signOffsOf(scope: ChangeScope, findings: RuleFinding[]): SignOff[] {
  const needs = [
    ...ownership(scope),
    ...channelUse(scope),
    ...harmToConsumers(scope, findings),
    ...taggedFields(scope, findings),
    ...governance(scope),
  ]
  const signOffs = new Map<string, SignOff>()
  for (const { reason, count = 1, ...need } of needs) {
    const id = [need.from, need.team ?? need.field].filter(Boolean).join(':')
    const known = signOffs.get(id)
    const reasons = known?.reasons ?? []
    reasons.push(reason)
    signOffs.set(id, { ...known, ...need, id, count: Math.max(count, known?.count ?? 0), reasons })
  }
  return Array.from(signOffs.values(), (signOff) => ({ ...signOff, reasons: [...new Set(signOff.reasons)] }))
}
