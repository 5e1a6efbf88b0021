import { CircleCheck, CircleDashed, CircleX, Ellipsis, TriangleAlert } from 'lucide-react'
import type { ReactNode } from 'react'
import { TONE_CLASSES } from '@/components/ui/badge'
import type { Verdict } from './verdict'

const ICONS = { neutral: CircleDashed, good: CircleCheck, warn: TriangleAlert, bad: CircleX }

export function VerdictBanner({ verdict, isBusy }: { verdict: Verdict; isBusy: boolean }): ReactNode {
  const { tone, title, detail } = verdict
  const Icon = ICONS[tone]
  return (
    <div
      role="status"
      aria-label="Verdict"
      data-busy={isBusy}
      className={`flex min-h-16 gap-3 border-b px-4 py-3 ${tone === 'neutral' ? 'bg-subtle text-muted' : TONE_CLASSES[tone]}`}
    >
      <Icon className="mt-px size-5!" />
      <div className="min-w-0 flex-1">
        <p className="font-semibold">{title}</p> <p className="text-ink text-xs/4.5">{detail}</p>
      </div>
      {/* It stands still, since it shows for as long as someone types. */}
      <Ellipsis className={isBusy ? 'mt-1' : 'invisible'} />
    </div>
  )
}
