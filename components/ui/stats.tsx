import { clsx } from 'clsx'
import type { ReactNode } from 'react'
import { Link } from './link'

interface Stat {
  label: string
  value: number
  href?: string
  isCurrent?: boolean
}

export function Stats({ stats }: { stats: Stat[] }): ReactNode {
  return (
    <div className="grid grid-cols-[repeat(auto-fit,minmax(8rem,1fr))] gap-3 empty:hidden">
      {stats.map(({ label, value, href, isCurrent }) => {
        const className = clsx(
          'bg-raised rounded-lg border px-4 py-3',
          href && 'hover:bg-subtle',
          isCurrent && 'border-accent',
        )
        const content = (
          <>
            <span className="block text-xl font-semibold tracking-tight tabular-nums">
              {value.toLocaleString('en-GB')}
            </span>{' '}
            <span className="text-muted text-sm">{label}</span>
          </>
        )
        return href ? (
          <Link key={label} href={href} aria-current={isCurrent} className={className}>
            {content}
          </Link>
        ) : (
          <div key={label} className={className}>
            {content}
          </div>
        )
      })}
    </div>
  )
}
