import type { ReactNode } from 'react'

const WIDTHS = ['w-1/3', 'w-11/12', 'w-4/5', 'w-2/3']

export function Skeleton({ label }: { label: string }): ReactNode {
  return (
    <div role="status" aria-label={label} className="animate-pulse space-y-3 p-4">
      {WIDTHS.map((width) => (
        <div key={width} className={`bg-hover h-3.5 rounded ${width}`} />
      ))}
    </div>
  )
}
