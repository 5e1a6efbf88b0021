// Decides which findings block. Publishing admits no new violation, so whatever the published catalog already shows
// was imported, discovered or excused: that is the baseline. It needs no table of its own, and it can only shrink.

import type { Catalog } from '@/lib/model/catalog'
import { dayOf } from '@/lib/model/day'
import { editOf } from '@/lib/model/edit'
import { isBlocking } from '@/lib/model/finding'
import { keyOf, type ResourceKey } from '@/lib/model/keys'
import type { Policy } from '@/lib/model/kinds/policy'
import type { Waiver } from '@/lib/model/kinds/waiver'
import type { Resource } from '@/lib/model/resource'
import { countsOf } from '@/lib/model/tally'
import { topicOf } from '@/lib/model/topology'
import { RULES_BY_ID } from '@/lib/rules/packs'
import { isObserved, policyOf } from '@/lib/rules/policy'
import { checkState, checkStep, locateInSchemas, type RuleFinding } from '@/lib/rules/run'
import type { ChangeScope } from '@/lib/rules/scope/change-scope'

/** It leaves out lines and positions in lists, so that it survives reformatting. */
function fingerprint({ rule, resource, about = '' }: RuleFinding): string {
  return JSON.stringify([rule, resource, about])
}

function waiversOfRule(catalog: Catalog, { rule, resource }: RuleFinding): Waiver[] {
  if (RULES_BY_ID.get(rule)?.fixed) return []
  return catalog
    .dependentsOf(resource, 'Waiver')
    .filter((waiver) => waiver.resource === resource && waiver.rule === rule)
}

function waiversFor(catalog: Catalog, finding: RuleFinding): Waiver[] {
  return waiversOfRule(catalog, finding).filter(({ about }) => about === finding.about)
}

/** A waiver that misses its finding by its `about` would otherwise do nothing, and not say why. */
function withNearMiss(catalog: Catalog, finding: RuleFinding): RuleFinding {
  const [waiver] =
    isBlocking(finding) && waiversFor(catalog, finding).length === 0 ? waiversOfRule(catalog, finding) : []
  if (!waiver) return finding
  const needs = finding.about === undefined ? 'no about' : `about: ${JSON.stringify(finding.about)}`
  return {
    ...finding,
    message: `${finding.message} The waiver ${waiver.name} does not cover this, which takes ${needs}.`,
  }
}

function excused(finding: RuleFinding, status: RuleFinding['status']): RuleFinding {
  const severity = status === 'waived' || finding.severity === 'info' ? 'info' : 'warning'
  return { ...finding, status, severity }
}

/** Settles a finding that has a waiver, whether that holds or has run out. */
function underWaiver(catalog: Catalog, finding: RuleFinding, now: Date): RuleFinding | undefined {
  const expires = waiversFor(catalog, finding)
    .map((waiver) => waiver.expires)
    .sort()
    .at(-1)
  if (expires === undefined) return undefined
  if (expires >= dayOf(now)) return excused(finding, 'waived')
  return { ...finding, message: `${finding.message} Its waiver ran out on ${expires}.` }
}

function underObservation(policy: Policy, catalogs: Catalog[], finding: RuleFinding): RuleFinding {
  const rule = RULES_BY_ID.get(finding.rule)
  const sides = catalogs.flatMap((catalog) => catalog.byKey(finding.resource) ?? [])
  const isExempt = !rule?.fixed && !rule?.appliesInDevelopment && sides.every((side) => isObserved(policy, side))
  return isBlocking(finding) && isExempt ? excused(finding, 'observed') : finding
}

/** Tells whether a finding is among the given ones. Each of those answers for one finding only. */
function matcher(findings: RuleFinding[]): (finding: RuleFinding) => boolean {
  const remaining = countsOf(findings.map(fingerprint))
  return (finding) => {
    const left = remaining.get(fingerprint(finding)) ?? 0
    remaining.set(fingerprint(finding), left - 1)
    return left > 0
  }
}

function resourcesAt(catalog: Catalog, keys: Iterable<ResourceKey>): Resource[] {
  return [...keys].flatMap((key) => catalog.byKey(key) ?? [])
}

/**
 * The violations of what discovery found, as it drafted them. So its team may improve a draft, and adds no violation
 * by that. A draft counts only while it is proposed for the same topic, and a dangling name is never excused.
 */
function foundRunning(
  { before, after, policy, changed, discovered }: ChangeScope,
  keys: Set<ResourceKey>,
): RuleFinding[] {
  const drafts = discovered.filter((draft) => {
    const proposed = changed.has(keyOf(draft)) ? after.byKey(keyOf(draft)) : undefined
    return proposed?.kind === 'Channel' && draft.kind === 'Channel' ? topicOf(proposed) === topicOf(draft) : proposed
  })
  if (drafts.length === 0) return []
  const running = before.apply(drafts.map(editOf))
  return checkState(running, resourcesAt(running, keys), policy).filter(({ rule }) => rule !== 'catalog/references')
}

/** What a change introduces, and what was already so on the resources that it edits. */
export function judgeChange(scope: ChangeScope): RuleFinding[] {
  const { before, after, policy, now } = scope
  const unwaived = scope.changesTo('Waiver').flatMap((change) => change.before?.resource ?? [])
  const edited = new Set([...scope.changed, ...unwaived])
  const keys = new Set([...scope.affected, ...unwaived])
  const wasThere = matcher(checkState(before, resourcesAt(before, keys), policy))
  const wasFound = matcher(foundRunning(scope, keys))

  const ofState = checkState(after, resourcesAt(after, keys), policy, before).flatMap((finding) => {
    const isOld = [wasThere(finding), wasFound(finding)].includes(true) || finding.status === 'baseline'
    if (isOld && !edited.has(finding.resource)) return []
    // What once had a waiver never becomes baseline, or deleting the waiver would excuse it for ever.
    const isBaseline = isOld && waiversFor(before, finding).length === 0
    return underWaiver(after, finding, now) ?? (isBaseline ? excused(finding, 'baseline') : finding)
  })
  const ofStep = checkStep(scope).map((finding) => underWaiver(after, finding, now) ?? finding)
  const findings = [...ofStep, ...ofState].map((finding) =>
    withNearMiss(after, underObservation(policy, [before, after], finding)),
  )
  return locateInSchemas(after, findings)
}

/** The findings on a published catalog, or on some of its resources. Only a waiver that has run out leaves an error. */
export function judgePublished(catalog: Catalog, now: Date, resources = [...catalog.resources()]): RuleFinding[] {
  const findings = checkState(catalog, resources, policyOf(catalog)).map(
    (finding) => underWaiver(catalog, finding, now) ?? (isBlocking(finding) ? excused(finding, 'baseline') : finding),
  )
  return locateInSchemas(catalog, findings)
}

/** The findings on files that stand alone: their own policy holds, and nothing in them is baseline. */
export function judgeAlone(catalog: Catalog, now: Date): RuleFinding[] {
  const policy = policyOf(catalog)
  const findings = checkState(catalog, [...catalog.resources()], policy)
    .map((finding) => underWaiver(catalog, finding, now) ?? finding)
    .map((finding) => withNearMiss(catalog, underObservation(policy, [catalog], finding)))
  return locateInSchemas(catalog, findings)
}

/** What passes across the catalog under the published policy, and would fail under the proposed one. */
export function newlyFailing({ after, policy }: ChangeScope): RuleFinding[] {
  const resources = [...after.resources()]
  const failing = (under: Policy): RuleFinding[] =>
    checkState(after, resources, under)
      .map((finding) => underObservation(under, [after], finding))
      .filter(isBlocking)
  const failsToday = matcher(failing(policy))
  return failing(policyOf(after)).filter((finding) => !failsToday(finding))
}
