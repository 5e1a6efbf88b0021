import { clsx } from 'clsx'
import type { ReactNode } from 'react'
import { CodeLine } from '@/components/ui/code'
import type { DiffRow } from './diff-rows'

/** Its children stand in the gutter. */
export function DiffLine({
  row: { before, after, text },
  children,
}: {
  row: DiffRow
  children?: ReactNode
}): ReactNode {
  return (
    <div
      className={clsx(
        'group grid grid-cols-[1.875rem_1.875rem_1.5rem_0.75rem_minmax(0,1fr)] sm:grid-cols-[2.5rem_2.5rem_1.5rem_1rem_minmax(0,1fr)]',
        !before && 'bg-good-soft',
        !after && 'bg-bad-soft',
      )}
    >
      <span className="text-muted text-right select-none">{before}</span>
      <span className="text-muted text-right select-none">{after}</span>
      <span className="flex justify-center">{children}</span>
      <span className="select-none">{!before ? '+' : !after ? '−' : ''}</span>
      <span className="pr-4 wrap-anywhere whitespace-pre-wrap">
        <CodeLine text={text} />
      </span>
    </div>
  )
}
