'use client'

import type { ReactNode } from 'react'

const RELATIVE = new Intl.RelativeTimeFormat('en', { numeric: 'auto' })
const UNITS = [
  ['year', 31_536_000],
  ['month', 2_592_000],
  ['day', 86_400],
  ['hour', 3600],
  ['minute', 60],
] as const

function relative(at: string): string {
  const seconds = (Date.parse(at) - Date.now()) / 1000
  const [unit, length] = UNITS.find(([, size]) => Math.abs(seconds) >= size) ?? []
  return unit && length ? RELATIVE.format(Math.round(seconds / length), unit) : 'just now'
}

export function Time({ at }: { at: string }): ReactNode {
  return (
    <time
      dateTime={at}
      title={`${at.slice(0, 19).replace('T', ' ')} UTC`}
      className="whitespace-nowrap"
      suppressHydrationWarning
    >
      {relative(at)}
    </time>
  )
}
