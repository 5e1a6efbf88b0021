import { clsx } from 'clsx'
import type { ComponentProps, ReactNode } from 'react'

const CONTROL =
  'border-control bg-raised placeholder:text-muted min-w-0 rounded-md border px-2.5 text-sm shadow-xs focus-visible:outline-offset-0 disabled:opacity-60'

export function Input({ className, ...props }: ComponentProps<'input'>): ReactNode {
  return <input className={clsx(CONTROL, 'h-8', className)} {...props} />
}

export function Select({ className, ...props }: ComponentProps<'select'>): ReactNode {
  return <select className={clsx(CONTROL, 'h-8', className)} {...props} />
}

export function Textarea({ className, ...props }: ComponentProps<'textarea'>): ReactNode {
  return <textarea rows={3} className={clsx(CONTROL, 'block w-full py-2', className)} {...props} />
}

export function Field({ label, hint, children }: { label: string; hint?: ReactNode; children: ReactNode }): ReactNode {
  return (
    <div className="min-w-0 space-y-1">
      <label className="grid gap-1 text-sm">
        <span className="font-medium">{label}</span>
        {children}
      </label>
      {hint && <p className="text-muted text-xs">{hint}</p>}
    </div>
  )
}

export function Choice({ children, type = 'checkbox', ...props }: ComponentProps<'input'>): ReactNode {
  return (
    <label className="flex items-start gap-2 text-sm">
      <input type={type} className="accent-accent-solid mt-0.5 size-4 shrink-0" {...props} />
      <span className="min-w-0 wrap-anywhere">{children}</span>
    </label>
  )
}

export function Choices({ legend, children }: { legend: string; children: ReactNode }): ReactNode {
  return (
    <fieldset className="space-y-1.5">
      <legend className="text-sm font-medium">{legend}</legend>
      {children}
    </fieldset>
  )
}

export interface FormValues {
  text(name: string): string
  all(name: string): string[]
}

/** It posts, so that a password typed before the page's scripts have loaded cannot end up in the address. */
export function Form({
  onSubmit,
  className = 'space-y-4',
  children,
}: {
  onSubmit(values: FormValues): void
  className?: string
  children: ReactNode
}): ReactNode {
  return (
    <form
      method="post"
      className={className}
      onSubmit={(event) => {
        event.preventDefault()
        const data = new FormData(event.currentTarget)
        onSubmit({ text: (name) => String(data.get(name) ?? ''), all: (name) => data.getAll(name).map(String) })
      }}
    >
      {children}
    </form>
  )
}
