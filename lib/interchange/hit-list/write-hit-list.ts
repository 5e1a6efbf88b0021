import Papa from 'papaparse'
import type { HitList, HitListRow } from '@/lib/model/kinds/hit-list'
import { discrepanciesOf } from '@/lib/sources/discrepancies'
import { decisionOf, DROP_LABELS, seenToChange } from '@/lib/sources/rows'
import { markdownTable, markdownText } from '../markdown'

const HEADINGS = [
  'Channel',
  'Transport',
  'Summary',
  'Update rate',
  'Decision',
  'Events',
  'Reason',
  'Evidence',
  'Last sample',
]

function cellsOf(row: HitListRow): string[] {
  const { id, transport, summary, updateRate, keep, drop, servesNoData, samples, unreachable } = row
  const [decision, last, isChanging] = [decisionOf(row), samples?.at(-1), seenToChange(row)]
  const change = isChanging === undefined ? '' : isChanging ? ', seen to change' : ', not seen to change'
  return [
    id,
    transport,
    summary,
    updateRate,
    decision + (row.upstream ? ` (${row.upstream} upstream)` : ''),
    keep?.join(', '),
    drop ? DROP_LABELS[drop.reason] : decision === 'no data' ? servesNoData : '',
    drop && (drop.reason === 'duplicate' ? drop.of : drop.evidence),
    last ? `${last.at.slice(0, 10)} from ${last.origin}${change}` : unreachable,
  ].map((cell) => cell ?? '')
}

/** With the mark by which spreadsheets know UTF-8. A cell that one would take for a formula stays text. */
export function hitListCsv({ rows }: HitList): string {
  return `\uFEFF${Papa.unparse([HEADINGS, ...rows.map(cellsOf)], { escapeFormulae: /^[=+\-@\t\r]/ })}\r\n`
}

export function hitListMarkdown({ index, rows }: HitList): string {
  const discrepancies = rows.flatMap((row) => {
    const seen = row.keep ? discrepanciesOf(row) : []
    const onlyNoted = row.discrepancies?.filter(({ field }) => !seen.some((found) => found.field === field)) ?? []
    return [
      ...seen.map(({ field, difference, note = 'Not recorded yet.' }) => [row.id, field, difference, note]),
      ...onlyNoted.map(({ field, note }) => [row.id, field, '', note]),
    ]
  })
  const sections = ['## Hit list', `Drawn from ${markdownText(index)}.`, markdownTable(HEADINGS, rows.map(cellsOf))]
  if (discrepancies.length > 0)
    sections.push('## Discrepancies', markdownTable(['Channel', 'Field', 'Difference', 'Note'], discrepancies))
  return `${sections.join('\n\n')}\n`
}
