'use client'

import { Tabs } from 'radix-ui'
import type { ReactNode } from 'react'

interface EditorTab {
  value: string
  label: string
  errors?: number
}

/** Tabs within the page, where an address for each would lose the undo history. */
export function TabList({
  label,
  tabs,
  children,
}: {
  label: string
  tabs: EditorTab[]
  children?: ReactNode
}): ReactNode {
  return (
    <div className="flex h-10 shrink-0 items-center gap-4 overflow-x-auto px-4 shadow-[inset_0_-1px_var(--color-line)]">
      <Tabs.List aria-label={label} className="flex h-full gap-5">
        {tabs.map(({ value, label, errors = 0 }) => (
          <Tabs.Trigger
            key={value}
            value={value}
            className="text-muted hover:text-ink aria-selected:border-accent-solid aria-selected:text-ink flex items-center gap-1.5 border-b-2 border-transparent text-sm font-medium whitespace-nowrap -outline-offset-2"
          >
            {label}
            {errors > 0 && (
              <span className="bg-bad-soft text-bad rounded-full px-1.5 text-xs tabular-nums">
                {errors}
                <span className="sr-only"> blocking</span>
              </span>
            )}
          </Tabs.Trigger>
        ))}
      </Tabs.List>
      <div className="-mr-2 ml-auto flex">{children}</div>
    </div>
  )
}
