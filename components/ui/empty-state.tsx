import type { LucideIcon } from 'lucide-react'
import type { ReactNode } from 'react'

export function EmptyState({
  icon: Icon,
  title,
  action,
  children,
}: {
  icon: LucideIcon
  title: string
  action?: ReactNode
  children?: ReactNode
}): ReactNode {
  return (
    <div className="flex flex-col items-center gap-1.5 px-6 py-14 text-center">
      <div className="bg-subtle text-muted mb-2 grid size-11 place-items-center rounded-xl border">
        <Icon className="size-5" />
      </div>
      <h2 className="font-semibold">{title}</h2>
      {children && <div className="text-muted max-w-md text-sm">{children}</div>}
      {action && <div className="mt-3 flex flex-wrap justify-center gap-2">{action}</div>}
    </div>
  )
}
