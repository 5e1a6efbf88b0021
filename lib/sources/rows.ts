import type { DropReason, HitListRow, Sample } from '@/lib/model/kinds/hit-list'
import { appendTo } from '@/lib/model/list-map'
import { allOf, counted } from '@/lib/model/prose'
import { templateVariables } from '@/lib/model/templates'

export type Decision = 'undecided' | 'kept' | 'dropped' | 'no data'

export const DROP_LABELS: Record<DropReason['reason'], string> = {
  static: 'Static data that never updates',
  credentials: 'Credentials that are not freely available',
  duplicate: 'A duplicate of a kept row',
}

const MOST_SAMPLES = 8

export function decisionOf({ keep, drop, servesNoData }: HitListRow): Decision {
  return keep ? 'kept' : drop ? 'dropped' : servesNoData ? 'no data' : 'undecided'
}

/** A row in one line, for whoever approves it. */
export function verdictOn(row: HitListRow): string {
  const { keep, drop, servesNoData, upstream, samples = [], discrepancies = [] } = row
  const decision = keep
    ? `Kept, ${keep.length > 0 ? `as ${allOf(keep)}` : 'not modelled yet'}`
    : drop
      ? `Dropped. ${DROP_LABELS[drop.reason]}: ${drop.reason === 'duplicate' ? drop.of : drop.evidence}`
      : servesNoData
        ? `Serves no data (${servesNoData})`
        : 'Undecided'
  const notes = [
    upstream && `${upstream} upstream`,
    samples.length > 0 ? counted(samples.length, 'sample') : row.unreachable && `out of reach: ${row.unreachable}`,
    ...discrepancies.map(({ field, note }) => `${field}: ${note}`),
  ]
  return [decision, ...notes.filter(Boolean)].join(' · ')
}

/** What a row's path or topic says, and its records therefore need not. */
export const addressVariables = ({ id }: HitListRow): string[] => templateVariables(id.split('?')[0])

export const isProbed = ({ origin }: Sample): boolean => /^\w+:\/\/\S+$/.test(origin)

/** Whether two samples from one address differed. Absent until there are two. */
export function seenToChange({ samples = [] }: HitListRow): boolean | undefined {
  const digests = new Map<string, string[]>()
  for (const { origin, digest, body, emitted } of samples.filter(isProbed)) {
    if (!emitted) appendTo(digests, origin, digest ?? JSON.stringify(body))
  }
  const repeated = [...digests.values()].filter((seen) => seen.length > 1)
  return repeated.length === 0 ? undefined : repeated.some((seen) => new Set(seen).size > 1)
}

/** Two samples with one body show that nothing changed, and a third would only push out one that differs. */
export function withSample(row: HitListRow, sample: Sample): HitListRow {
  const { samples = [] } = row
  const repeat = samples.filter(({ origin, digest }) => origin === sample.origin && digest === sample.digest)[1]
  return { ...row, samples: [...samples.filter((held) => held !== repeat), sample].slice(-MOST_SAMPLES) }
}

export function needsSample({ samples = [], servesNoData, unreachable, drop, upstream }: HitListRow): boolean {
  const isOutOfReach = servesNoData || unreachable?.trim() || drop?.reason === 'credentials' || upstream === 'gone'
  return !isOutOfReach && !samples.some(({ emitted }) => !emitted)
}

/**
 * Takes in what upstream now offers. Decisions, samples and notes stay; rows that are new, changed or gone are flagged.
 * Only rows that an earlier seeding from the same index made can be gone, so that several indexes can feed one list.
 */
export function reseed(rows: readonly HitListRow[], offered: readonly HitListRow[]): HitListRow[] {
  if (rows.length === 0) return [...offered]
  const byId = new Map(offered.map((row) => [row.id, row]))
  const partsOf = ({ fingerprint = '' }: HitListRow): string[] => fingerprint.split(':')
  const originOf = (row: HitListRow): string => partsOf(row).slice(0, -1).join()
  const origins = new Set(offered.map(originOf))
  const known = rows.map((row): HitListRow => {
    const now = byId.get(row.id)
    byId.delete(row.id)
    if (!now) return row.fingerprint && origins.has(originOf(row)) ? { ...row, upstream: 'gone' } : row
    const { fingerprint, url = row.url, tag = row.tag, summary = row.summary, documented = row.documented } = now
    const [was, is] = [partsOf(row), partsOf(now)]
    const isChanged = was[0] === is[0] && was.at(-1) !== is.at(-1)
    const upstream = isChanged ? 'changed' : row.upstream === 'gone' ? 'new' : row.upstream
    return { ...now, ...row, servesNoData: row.servesNoData, fingerprint, url, tag, summary, documented, upstream }
  })
  return [...known, ...Array.from(byId.values(), (row): HitListRow => ({ ...row, upstream: 'new' }))]
}
