import { clsx } from 'clsx'
import type { ReactNode } from 'react'
import { Link } from '@/components/ui/link'

interface CountBarsProps {
  counts: [string, number][]
  current?: string
  /** With no value, the address that clears this filter. */
  hrefOf(value?: string): string
}

const MOST_BARS = 20

export function CountBars({ counts, current, hrefOf }: CountBarsProps): ReactNode {
  const highest = counts[0]?.[1] ?? 1
  if (counts.length === 0) return <p className="text-muted">None</p>
  return (
    <ul className="space-y-0.5">
      {counts.slice(0, MOST_BARS).map(([value, count]) => (
        <li key={value}>
          <Link
            href={hrefOf(value === current ? undefined : value)}
            aria-current={value === current}
            className={clsx(
              'hover:text-accent relative flex justify-between gap-2 rounded px-2 py-1',
              value === current && 'text-accent font-semibold',
            )}
          >
            <span
              className="bg-hover absolute inset-y-0 left-0 -z-10 rounded"
              style={{ width: `${(100 * count) / highest}%` }}
            />
            <span className="truncate">{value === '-' ? 'No owner' : value}</span>
            <span className="tabular-nums">{count}</span>
          </Link>
        </li>
      ))}
    </ul>
  )
}
