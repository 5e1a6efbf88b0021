import { inspectVersion } from '@/lib/formats/catalog-schemas'
import type { Catalog } from '@/lib/model/catalog'
import type { Finding, Severity } from '@/lib/model/finding'
import { type ResourceKey, splitKey } from '@/lib/model/keys'
import type { Policy } from '@/lib/model/kinds/policy'
import { groupBy } from '@/lib/model/list-map'
import type { Resource } from '@/lib/model/resource'
import { RULES } from './packs'
import { isDevelopment, severityFor } from './policy'
import type { Question, Violation } from './rule'
import type { ChangeScope } from './scope/change-scope'
import { Scope } from './scope/scope'

export type RuleFinding = Finding & { resource: ResourceKey }

const HARDNESS = ['off', 'info', 'warning', 'error'] as const
type Hardness = (typeof HARDNESS)[number]

const rank = (hardness: Hardness): number => HARDNESS.indexOf(hardness)

/** Of a resource as it was and as it will be, the harder holds: it cannot move to a laxer scope as it changes. */
function hardness(policy: Policy, rule: (typeof RULES)[number], catalogs: Catalog[], key: ResourceKey): Hardness {
  return catalogs.reduce<Hardness>((hardest, catalog) => {
    const resource = catalog.byKey(key)
    const severity = resource ? severityFor(policy, rule, catalog, resource) : 'off'
    return rank(severity) > rank(hardest) ? severity : hardest
  }, 'off')
}

function findingsOf(
  policy: Policy,
  catalogs: Catalog[],
  violationsOf: (rule: (typeof RULES)[number]) => Iterable<Violation> | undefined,
): RuleFinding[] {
  const findings: RuleFinding[] = []
  for (const rule of RULES) {
    for (const { at, severity: own = 'error', alreadySo, ...violation } of violationsOf(rule) ?? []) {
      const allowed = hardness(policy, rule, catalogs, at.resource)
      if (allowed === 'off') continue
      const severity: Severity = rank(own) < rank(allowed) ? own : allowed
      findings.push({ ...violation, rule: rule.id, severity, ...at, ...(alreadySo && { status: 'baseline' }) })
    }
  }
  return findings
}

/** Gives a line and column to the findings in a schema's text that have only a pointer, in one pass a schema. */
export function locateInSchemas<Found extends RuleFinding>(catalog: Catalog, findings: Found[]): Found[] {
  const pending = findings.filter(({ within, line }) => within && line === undefined)
  for (const [key, found] of groupBy(pending, ({ resource }) => resource)) {
    const ranges = inspectVersion(catalog, splitKey(key).name)?.locate(found.map(({ pointer = '' }) => pointer))
    for (const [index, finding] of found.entries()) Object.assign(finding, ranges?.[index])
  }
  return findings
}

/** What is wrong with some resources of a catalog as it stands. */
export function checkState(catalog: Catalog, resources: Resource[], policy: Policy, previous?: Catalog): RuleFinding[] {
  const scope = new Scope(catalog, resources, policy, RULES, previous)
  // What the other rules find there would be dropped, and registering in development is a hot path.
  const inDevelopment = resources.every((resource) => isDevelopment(policy, resource) && resource.kind === 'Schema')
  return findingsOf(policy, previous ? [previous, catalog] : [catalog], (rule) =>
    inDevelopment && !rule.appliesInDevelopment ? undefined : rule.check?.(scope),
  )
}

/** What is wrong with a step from one catalog to the next. */
export function checkStep(scope: ChangeScope): RuleFinding[] {
  return findingsOf(scope.policy, [scope.before, scope.after], (rule) => rule.checkChange?.(scope))
}

export function questionsOf(scope: ChangeScope): (Question & { rule: string })[] {
  return RULES.flatMap((rule) =>
    Array.from(rule.ask?.(scope) ?? [], (question) => ({ ...question, rule: rule.id })).filter(
      ({ resource }) => hardness(scope.policy, rule, [scope.before, scope.after], resource) !== 'off',
    ),
  )
}
