'use client'

import { clsx } from 'clsx'
import { type ReactNode, useEffect, useRef } from 'react'
import { Link } from './link'

export interface Tab {
  label: string
  href: string
  isCurrent: boolean
  count?: number
}

/** Each tab is a link, so that each view has an address. */
export function Tabs({ label, tabs }: { label: string; tabs: Tab[] }): ReactNode {
  const row = useRef<HTMLElement>(null)
  const current = tabs.findIndex(({ isCurrent }) => isCurrent)
  // On a narrow screen the current tab may lie past the edge. scrollIntoView would move the page too.
  useEffect(() => {
    const tab = row.current?.children[current] as HTMLElement | undefined
    if (row.current && tab) row.current.scrollLeft = tab.offsetLeft + (tab.offsetWidth - row.current.clientWidth) / 2
  }, [current])
  return (
    <nav
      ref={row}
      aria-label={label}
      className="relative flex gap-5 overflow-x-auto shadow-[inset_0_-1px_var(--color-line)]"
    >
      {tabs.map((tab) => (
        <Link
          key={tab.label}
          href={tab.href}
          scroll={false}
          aria-current={tab.isCurrent ? 'page' : undefined}
          className={clsx(
            'flex items-center gap-1.5 border-b-2 py-2 text-sm font-medium whitespace-nowrap -outline-offset-2',
            tab.isCurrent ? 'border-accent-solid' : 'text-muted hover:text-ink border-transparent',
          )}
        >
          {tab.label}
          {tab.count !== undefined && (
            <span className="bg-hover text-muted rounded-full px-1.5 text-xs tabular-nums">
              {tab.count.toLocaleString('en-GB')}
            </span>
          )}
        </Link>
      ))}
    </nav>
  )
}
