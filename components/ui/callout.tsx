import { clsx } from 'clsx'
import { CircleAlert, CircleCheck, Info, TriangleAlert } from 'lucide-react'
import type { ReactNode } from 'react'
import { type Tone, TONE_CLASSES } from './badge'

const ICONS = { neutral: Info, accent: Info, good: CircleCheck, warn: TriangleAlert, bad: CircleAlert }

export function Callout({
  tone,
  action,
  children,
}: {
  tone: Tone
  action?: ReactNode
  children: ReactNode
}): ReactNode {
  const Icon = ICONS[tone]
  return (
    <div
      role={tone === 'bad' ? 'alert' : 'status'}
      className={clsx('flex flex-wrap items-center gap-x-4 gap-y-2 rounded-lg px-3 py-2.5 text-sm', TONE_CLASSES[tone])}
    >
      <div className="flex min-w-0 flex-1 basis-64 gap-2.5">
        <Icon className="mt-0.5" />
        <div className="text-ink min-w-0 wrap-anywhere whitespace-pre-line">{children}</div>
      </div>
      {action && <div className="text-ink flex flex-wrap gap-2">{action}</div>}
    </div>
  )
}

export function ErrorNote({ error }: { error: Error | null | undefined }): ReactNode {
  return error && <Callout tone="bad">{error.message}</Callout>
}
