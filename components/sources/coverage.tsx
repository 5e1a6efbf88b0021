import type { ReactNode } from 'react'
import type { HitListRow } from '@/lib/model/kinds/hit-list'
import { decisionOf, needsSample } from '@/lib/sources/rows'
import type { Audit } from './use-source-draft'

const sum = (numbers: number[]): number => numbers.reduce((total, number) => total + number, 0)

export function Coverage({ rows, fields }: { rows: HitListRow[]; fields?: Audit['coverage'] }): ReactNode {
  const serving = rows.filter((row) => row.upstream !== 'gone' && decisionOf(row) !== 'no data')
  const kept = serving.filter(({ keep }) => keep)
  const shares: [string, done: number, total: number][] = [
    ['channels decided', serving.filter(({ keep, drop }) => keep ?? drop).length, serving.length],
    ['sampled, or out of reach', serving.filter((row) => !needsSample(row)).length, serving.length],
    ['kept channels modelled', kept.filter(({ keep }) => keep?.length).length, kept.length],
  ]
  if (fields)
    shares.push([
      'sampled fields modelled',
      sum(fields.map((of) => of.fields - of.unmodelled.length)),
      sum(fields.map((of) => of.fields)),
    ])
  return (
    <ul aria-label="Coverage" className="grid grid-cols-[repeat(auto-fit,minmax(9.5rem,1fr))] gap-3">
      {shares.map(([label, done, total]) => (
        <li key={label} className="bg-raised flex flex-col rounded-lg border px-4 py-2.5 text-sm">
          <span className="block font-semibold tabular-nums">
            {done.toLocaleString('en-GB')} of {total.toLocaleString('en-GB')}
          </span>{' '}
          <span className="text-muted grow">{label}</span>
          <div className="bg-hover mt-2 h-1 overflow-hidden rounded-full">
            <div
              className={`h-full ${done === total ? 'bg-good-solid' : 'bg-accent-solid'}`}
              style={{ width: `${total && (100 * done) / total}%` }}
            />
          </div>
        </li>
      ))}
    </ul>
  )
}
