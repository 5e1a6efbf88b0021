import { CircleCheck, CircleHelp, CircleX } from 'lucide-react'
import type { ReactNode } from 'react'
import type { Output } from '@/lib/client/api-client'

const OUTCOMES = {
  works: { icon: CircleCheck, className: 'text-good' },
  fails: { icon: CircleX, className: 'text-bad' },
  untested: { icon: CircleHelp, className: 'text-muted' },
}

/** Under a form with certificates, it would appear out of sight. */
const reveal = (list: HTMLElement | null): void => list?.scrollIntoView({ block: 'nearest' })

export function AccessReport({ checks }: Output<'POST /brokers/:name/connection/test'>): ReactNode {
  return (
    <ul ref={reveal} aria-label="What works" className="scroll-mb-20 divide-y rounded-lg border text-sm">
      {checks.map(({ what, outcome, detail, needs }) => {
        const { icon: Icon, className } = OUTCOMES[outcome]
        return (
          <li key={what} className="flex gap-2.5 px-3 py-2">
            <Icon role="img" aria-label={outcome} className={`mt-0.5 ${className}`} />
            <div className="min-w-0 wrap-anywhere">
              <p className="font-medium">{what}</p>
              <p className="text-muted">
                {detail} {needs && outcome === 'untested' && `It takes ${needs}.`}
              </p>
            </div>
          </li>
        )
      })}
    </ul>
  )
}
