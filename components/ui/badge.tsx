import { clsx } from 'clsx'
import type { ReactNode } from 'react'

export const TONE_CLASSES = {
  neutral: 'bg-hover text-muted',
  accent: 'bg-accent-soft text-accent',
  good: 'bg-good-soft text-good',
  warn: 'bg-warn-soft text-warn',
  bad: 'bg-bad-soft text-bad',
}
export type Tone = keyof typeof TONE_CLASSES

export function Badge({
  tone = 'neutral',
  title,
  children,
}: {
  tone?: Tone
  title?: string
  children: ReactNode
}): ReactNode {
  return (
    <span
      title={title}
      className={clsx(
        'inline-flex h-5 shrink-0 items-center gap-1 rounded-full px-2 font-sans text-xs font-medium whitespace-nowrap [&_.lucide]:size-3',
        TONE_CLASSES[tone],
      )}
    >
      {children}
    </span>
  )
}
