import type { ReactNode } from 'react'
import type { Progress } from '@/lib/server/use-case'

export function ProgressBar({ progress: { step, done, total } }: { progress: Progress }): ReactNode {
  const isCounted = total > 1
  return (
    <div className="space-y-2 rounded-lg border p-5 text-sm">
      <p role="status" className="font-medium">
        {step}… <span className="text-muted font-normal tabular-nums">{isCounted && `${done} of ${total}`}</span>
      </p>
      <div
        role="progressbar"
        aria-label={step}
        aria-valuenow={isCounted ? done : undefined}
        aria-valuemax={total}
        className="bg-hover h-1.5 overflow-hidden rounded-full"
      >
        <div
          key={step}
          className={`bg-accent-solid h-full ${isCounted ? '' : 'animate-advance'}`}
          style={isCounted ? { width: `${(100 * done) / total}%` } : undefined}
        />
      </div>
    </div>
  )
}
