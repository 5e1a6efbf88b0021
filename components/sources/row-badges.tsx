import type { ReactNode } from 'react'
import { Badge, type Tone } from '@/components/ui/badge'
import type { HitListRow } from '@/lib/model/kinds/hit-list'
import { type Decision, decisionOf } from '@/lib/sources/rows'

export const DECISION_LOOKS: Record<Decision, { label: string; tone: Tone }> = {
  undecided: { label: 'Undecided', tone: 'warn' },
  kept: { label: 'Kept', tone: 'good' },
  dropped: { label: 'Dropped', tone: 'bad' },
  'no data': { label: 'Serves no data', tone: 'neutral' },
}
const UPSTREAM_LABELS = { new: 'New', changed: 'Changed', gone: 'Gone' }

export function RowBadges({ row }: { row: HitListRow }): ReactNode {
  const { label, tone } = DECISION_LOOKS[decisionOf(row)]
  return (
    <>
      {row.upstream && <Badge tone="accent">{UPSTREAM_LABELS[row.upstream]}</Badge>}
      <Badge tone={tone}>{row.keep?.length ? 'Modelled' : label}</Badge>
    </>
  )
}
