import { clsx } from 'clsx'
import type { ReactNode } from 'react'

interface PanelProps {
  title?: ReactNode
  count?: number
  actions?: ReactNode
  id?: string
  className?: string
  children: ReactNode
}

/** A bordered box. Its children bring their own padding, so that a table can reach its edges. */
export function Panel({ title, count, actions, id, className, children }: PanelProps): ReactNode {
  return (
    <section
      id={id}
      aria-label={typeof title === 'string' ? title : undefined}
      className={clsx('bg-raised min-w-0 overflow-hidden rounded-lg border [&>[role=alert]]:m-3', className)}
    >
      {title && (
        <div className="bg-subtle flex min-h-10 flex-wrap items-center gap-x-2 gap-y-1 border-b px-4 py-1.5">
          <h2 className="flex min-w-0 items-center gap-2 text-sm font-semibold wrap-anywhere">{title}</h2>
          {count !== undefined && (
            <span className="text-muted text-sm tabular-nums">{count.toLocaleString('en-GB')}</span>
          )}
          {actions && <div className="ml-auto flex flex-wrap items-center gap-1.5">{actions}</div>}
        </div>
      )}
      {children}
    </section>
  )
}

/** What stands in a panel that has no rows. */
export function Nothing({ children }: { children: ReactNode }): ReactNode {
  return <p className="text-muted px-4 py-5 text-sm">{children}</p>
}
