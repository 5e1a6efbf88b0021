'use client'

import { useVirtualizer } from '@tanstack/react-virtual'
import { clsx } from 'clsx'
import { Braces, Square, SquareCheck } from 'lucide-react'
import { type KeyboardEvent, type ReactNode, useId, useRef } from 'react'
import type { HitListRow } from '@/lib/model/kinds/hit-list'
import { RowBadges } from './row-badges'

const ROW_HEIGHT = 52
const PAGE = 10

export type Verb = 'keep' | 'drop' | 'undecide'
const VERB_KEYS = new Map<string, Verb>(Object.entries({ k: 'keep', d: 'drop', u: 'undecide' } as const))

interface RowListProps {
  rows: HitListRow[]
  current: number
  selected: ReadonlySet<string>
  onMove(index: number): void
  onSelect(ids: Set<string>): void
  onVerb(verb: Verb): void
}

export function RowList({ rows, current, selected, onMove, onSelect, onVerb }: RowListProps): ReactNode {
  const id = useId()
  const ref = useRef<HTMLDivElement>(null)
  // eslint-disable-next-line react-hooks/incompatible-library -- It only keeps the React Compiler from memoising this.
  const view = useVirtualizer({
    count: rows.length,
    getScrollElement: () => ref.current,
    estimateSize: () => ROW_HEIGHT,
    overscan: 8,
  })

  const moveTo = (wanted: number): void => {
    const index = Math.max(0, Math.min(wanted, rows.length - 1))
    onMove(index)
    view.scrollToIndex(index)
  }
  const toggle = (row: HitListRow | undefined): void => {
    const next = new Set(selected)
    if (row && !next.delete(row.id)) next.add(row.id)
    onSelect(next)
  }
  const onKeyDown = (event: KeyboardEvent): void => {
    const key = event.key.length === 1 ? event.key.toLowerCase() : event.key
    const step = { ArrowDown: 1, ArrowUp: -1, PageDown: PAGE, PageUp: -PAGE, End: Infinity, Home: -Infinity }[key]
    const verb = VERB_KEYS.get(key)
    if (event.metaKey || event.ctrlKey || event.altKey) {
      if (key !== 'a') return
      onSelect(new Set(rows.map((row) => row.id)))
    } else if (step) moveTo(current + step)
    else if (key === ' ' || key === 'x') toggle(rows[current])
    else if (key === 'Escape') onSelect(new Set())
    else if (verb) {
      onVerb(verb)
      view.scrollToIndex(Math.min(current + 1, rows.length - 1))
    } else return
    event.preventDefault()
  }

  const shown = view.getVirtualItems()
  return (
    <div
      ref={ref}
      role="listbox"
      aria-label="Rows"
      aria-multiselectable
      aria-activedescendant={shown.some(({ index }) => index === current) ? `${id}-${current}` : undefined}
      tabIndex={0}
      onKeyDown={onKeyDown}
      className="max-h-[max(24rem,calc(100dvh-24rem))] overflow-y-auto -outline-offset-2"
    >
      <div className="relative" style={{ height: view.getTotalSize() }}>
        {shown.map(({ index, start }) => {
          const row = rows[index]
          if (!row) return null
          const Box = selected.has(row.id) ? SquareCheck : Square
          return (
            <div
              key={index}
              id={`${id}-${index}`}
              role="option"
              aria-selected={selected.has(row.id)}
              aria-posinset={index + 1}
              aria-setsize={rows.length}
              onClick={() => onMove(index)}
              style={{ top: start, height: ROW_HEIGHT }}
              className={clsx(
                'absolute inset-x-0 flex cursor-default items-center gap-2 border-b pr-4',
                index === current ? 'bg-subtle shadow-[inset_2px_0_var(--color-accent-solid)]' : 'hover:bg-subtle',
              )}
            >
              <span
                onClick={() => toggle(row)}
                className={clsx(
                  'grid h-full cursor-pointer place-items-center pr-1 pl-4',
                  selected.has(row.id) ? 'text-accent' : 'text-muted',
                )}
              >
                <Box />
              </span>
              <span className="min-w-0 flex-1">
                <span className="block truncate font-mono text-[0.8125rem]">{row.id}</span>
                <span className="text-muted block truncate text-xs">
                  {[row.tag, row.updateRate, row.summary].filter(Boolean).join(' · ') || row.transport}
                </span>
              </span>
              {!!row.samples?.length && <Braces role="img" aria-label="Has a sample" className="text-muted" />}
              <RowBadges row={row} />
            </div>
          )
        })}
      </div>
    </div>
  )
}
