import { clsx } from 'clsx'
import type { ComponentProps, ReactNode } from 'react'

const CONTROL =
  'border-control bg-raised placeholder:text-muted min-w-0 rounded-md border px-2.5 text-sm shadow-xs focus-visible:outline-offset-0 disabled:opacity-60'

export function Input({ className, ...props }: ComponentProps<'input'>): ReactNode {
  return <input className={clsx(CONTROL, 'h-8', className)} {...props} />
}

export function Select({ className, ...props }: ComponentProps<'select'>): ReactNode {
  return <select className={clsx(CONTROL, 'chevron h-8 truncate pr-7', className)} {...props} />
}

/** A select's options, from each value to its label. */
export function Options({ labels }: { labels: Record<string, string> }): ReactNode {
  return Object.entries(labels).map(([value, label]) => (
    <option key={value} value={value}>
      {label}
    </option>
  ))
}

export function Textarea({ className, ...props }: ComponentProps<'textarea'>): ReactNode {
  return <textarea rows={3} className={clsx(CONTROL, 'block w-full py-2', className)} {...props} />
}

export function Field({ label, hint, children }: { label: string; hint?: ReactNode; children: ReactNode }): ReactNode {
  return (
    <div className="min-w-0 space-y-1">
      <label className="grid grid-cols-1 gap-1 text-sm">
        <span className="font-medium">{label}</span>
        {children}
      </label>
      {hint && <p className="text-muted text-xs">{hint}</p>}
    </div>
  )
}

export function PemField({
  label,
  hint,
  ...props
}: { label: string; hint?: string } & ComponentProps<'textarea'>): ReactNode {
  return (
    <Field label={label} hint={hint}>
      <Textarea
        rows={2}
        spellCheck={false}
        autoComplete="off"
        placeholder="-----BEGIN …"
        className="font-mono text-xs"
        {...props}
      />
    </Field>
  )
}

export function Choice({ children, type = 'checkbox', ...props }: ComponentProps<'input'>): ReactNode {
  return (
    <label className="flex items-start gap-2 text-sm">
      <input type={type} className="accent-accent-solid mt-0.5 size-4 shrink-0" {...props} />
      <span className="min-w-0 flex-1 wrap-anywhere">{children}</span>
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

/** They include the button that was pressed, if it has a name. */
export interface FormValues {
  text(name: string): string
  /** Trimmed, and absent where blank. */
  stated(name: string): string | undefined
  /** One control's items, by default with commas or spaces between. */
  list(name: string, separator?: RegExp): string[]
  /** The values of the controls that share a name. */
  all(name: string): string[]
}

function valuesOf(data: FormData): FormValues {
  const text = (name: string): string => String(data.get(name) ?? '')
  return {
    text,
    stated: (name) => text(name).trim() || undefined,
    list: (name, separator = /[\s,]/) =>
      text(name)
        .split(separator)
        .map((item) => item.trim())
        .filter(Boolean),
    all: (name) => data.getAll(name).map(String),
  }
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
        onSubmit(valuesOf(new FormData(event.currentTarget, event.nativeEvent.submitter)))
      }}
    >
      {children}
    </form>
  )
}
