import type { ReactNode } from 'react'

interface PageProps {
  title: ReactNode
  /** Above the title: where the page belongs. */
  crumb?: ReactNode
  lead?: ReactNode
  actions?: ReactNode
  children: ReactNode
}

export function Page({ title, crumb, lead, actions, children }: PageProps): ReactNode {
  return (
    <div className="mx-auto w-full max-w-7xl space-y-5 px-4 py-6 sm:px-8">
      <header className="space-y-1.5">
        {crumb && <div className="text-muted flex flex-wrap items-center gap-1.5 text-sm">{crumb}</div>}
        <div className="flex flex-wrap items-start gap-x-6 gap-y-3">
          <div className="min-w-0 flex-1 basis-80 space-y-1.5">
            <h1 className="text-xl/8 font-semibold tracking-tight wrap-anywhere sm:text-[1.375rem]/8">{title}</h1>
            {lead && <div className="text-muted max-w-4xl">{lead}</div>}
          </div>
          {actions && (
            <div className="flex max-w-full flex-wrap items-center gap-1.5 empty:hidden max-sm:[&>:is(a,button)]:px-2 sm:gap-2">
              {actions}
            </div>
          )}
        </div>
      </header>
      {children}
    </div>
  )
}

/** The main column, and beside it (or below, on a narrow screen) the facts. */
export function Columns({ aside, children }: { aside: ReactNode; children: ReactNode }): ReactNode {
  return (
    <div className="grid grid-cols-[minmax(0,1fr)] items-start gap-x-8 gap-y-5 lg:grid-cols-[minmax(0,1fr)_17rem]">
      <div className="min-w-0 space-y-5">{children}</div>
      <aside className="min-w-0 divide-y text-sm">{aside}</aside>
    </div>
  )
}

export function Fact({ label, children }: { label: string; children: ReactNode }): ReactNode {
  return (
    <div className="space-y-1.5 py-3 wrap-anywhere first:pt-0">
      <h2 className="text-muted text-xs font-semibold">{label}</h2>
      {children}
    </div>
  )
}
