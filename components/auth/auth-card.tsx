import type { ReactNode } from 'react'

export function AuthCard({
  title,
  lead,
  children,
}: {
  title: string
  lead: ReactNode
  children?: ReactNode
}): ReactNode {
  return (
    <div className="bg-raised w-full max-w-sm space-y-5 rounded-xl border p-6 shadow-sm">
      <div className="space-y-1">
        <h1 className="text-lg font-semibold tracking-tight">{title}</h1>
        <p className="text-muted text-sm">{lead}</p>
      </div>
      {children}
    </div>
  )
}
