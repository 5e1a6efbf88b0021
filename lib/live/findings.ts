import type { Catalog } from '@/lib/model/catalog'
import { DRIFT } from '@/lib/rules/live/drift'
import { policyOf, severityFor } from '@/lib/rules/policy'
import type { Place, Rule } from '@/lib/rules/rule'
import type { RuleFinding } from '@/lib/rules/run'

export interface Drift {
  rule: Rule
  at: Place
  about?: string
  message: string
  fix: string
}

/** Drift never blocks, since no proposal causes it. The policy can quieten it or switch it off. */
export function asFindings(catalog: Catalog, drifts: Iterable<Drift>): RuleFinding[] {
  const policy = policyOf(catalog)
  const inPack = new Map(Object.values(DRIFT).map((rule) => [rule, { ...rule, pack: 'live' } as const]))
  const findings: RuleFinding[] = []
  // Written out, since spreading thousands of objects takes several times as long as judging them.
  for (const {
    rule,
    at: { resource: key, pointer },
    about,
    message,
    fix,
  } of drifts) {
    const [resource, packed] = [catalog.byKey(key), inPack.get(rule)]
    const stated = resource && packed ? severityFor(policy, packed, catalog, resource) : 'off'
    const severity = stated === 'error' ? 'warning' : stated
    if (severity !== 'off') findings.push({ rule: rule.id, severity, resource: key, pointer, about, message, fix })
  }
  return findings
}
