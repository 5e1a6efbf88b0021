import type { Finding } from '@/lib/model/finding'
import type { ResourceKey } from '@/lib/model/keys'
import { ownerOf } from '@/lib/model/resource'
import { tally } from '@/lib/model/tally'
import type { RuleFinding } from '@/lib/rules/run'
import type { TaskContext } from '../engine/tasks'

export const STANDINGS = ['failing', 'drift', 'baseline', 'waived', 'advice'] as const
export type Standing = (typeof STANDINGS)[number]

export interface HealthQuery {
  team?: string
  rule?: string
  standing?: Standing
  /** What differs on the connected brokers, which the catalog alone cannot tell. */
  drift?: RuleFinding[]
  offset: number
  limit: number
}

export interface HealthSummary {
  totals: Record<Standing, number>
  byTeam: [team: string, count: number][]
  byRule: [rule: string, count: number][]
  matches: number
  findings: Finding[]
}

/** What the team filter calls the resources that have no owner. */
const UNOWNED = '-'

function standingOf({ rule, status, severity }: Finding): Standing {
  if (rule.startsWith('drift/')) return 'drift'
  if (status === 'baseline' || status === 'waived') return status
  return severity === 'error' ? 'failing' : 'advice'
}

/** Those with a finding of one standing, or of any. */
export async function resourcesWithFindings(
  { standing, drift = [] }: Pick<HealthQuery, 'standing' | 'drift'>,
  { health }: TaskContext,
): Promise<Set<ResourceKey>> {
  const findings = [...(await health.findings(new Date())), ...drift].filter(
    (finding) => !standing || standingOf(finding) === standing,
  )
  return new Set(findings.map(({ resource }) => resource))
}

export async function summariseHealth(
  { team, rule, standing, drift = [], offset, limit }: HealthQuery,
  { catalog, health }: TaskContext,
): Promise<HealthSummary> {
  const all = [...(await health.findings(new Date())), ...drift].map((finding) => {
    const resource = catalog.byKey(finding.resource)
    return { finding, team: (resource && ownerOf(resource)) ?? UNOWNED, standing: standingOf(finding) }
  })
  const totals = {
    failing: 0,
    drift: 0,
    baseline: 0,
    waived: 0,
    advice: 0,
    ...Object.fromEntries(tally(all.map((row) => row.standing))),
  }
  const ofStanding = all.filter((row) => !standing || row.standing === standing)
  const ofTeam = ofStanding.filter((row) => !team || row.team === team)
  const ofRule = ofStanding.filter((row) => !rule || row.finding.rule === rule)
  const matching = ofTeam
    .filter((row) => !rule || row.finding.rule === rule)
    .sort((first, second) => STANDINGS.indexOf(first.standing) - STANDINGS.indexOf(second.standing))
  return {
    totals,
    byTeam: tally(ofRule.map((row) => row.team)),
    byRule: tally(ofTeam.map((row) => row.finding.rule)),
    matches: matching.length,
    findings: matching.slice(offset, offset + limit).map((row) => row.finding),
  }
}
