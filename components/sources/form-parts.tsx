import type { ReactNode } from 'react'
import { Field, type FormValues, Input, Select, Textarea } from '@/components/ui/form'
import type { Input as RouteInput } from '@/lib/client/api-client'
import { LIMITS } from '@/lib/model/limits'

/** Text that is pasted, or loaded from a file. */
export function TextOrFile({
  label,
  text,
  onChange,
}: {
  label: string
  text: string
  onChange(text: string): void
}): ReactNode {
  return (
    <div className="space-y-2">
      <Field label={label}>
        <Textarea
          rows={5}
          wrap="off"
          spellCheck={false}
          className="font-mono text-xs"
          value={text}
          onChange={({ target }) => onChange(target.value)}
        />
      </Field>
      <input
        type="file"
        aria-label="Choose a file"
        className="text-muted file:border-control file:bg-raised file:text-ink max-w-full text-xs file:mr-2 file:h-7 file:rounded-md file:border file:px-2 file:font-medium"
        onChange={({ target }) =>
          void target.files?.[0]
            ?.slice(0, LIMITS.fileSize + 1)
            .text()
            .then(onChange)
        }
      />
    </div>
  )
}

/** What a live contact with upstream takes, beside its address. */
export function VisitFields({ children }: { children?: ReactNode }): ReactNode {
  return (
    <details className="text-sm">
      <summary className="text-muted cursor-pointer">Time limit and credential</summary>
      <div className="mt-3 grid grid-cols-2 gap-3">
        <Field label="Seconds">
          <Input name="seconds" type="number" min={1} max={LIMITS.probeSeconds} defaultValue={10} required />
        </Field>
        <Field label="Send the credential as">
          <Select name="in">
            <option value="header">A header</option>
            <option value="query">A query parameter</option>
            <option value="login">A user and password</option>
          </Select>
        </Field>
        <Field label="Its name">
          <Input name="name" autoComplete="off" />
        </Field>
        <Field label="Its value" hint="Used once, and never stored.">
          <Input name="value" type="password" autoComplete="new-password" />
        </Field>
        {children}
      </div>
    </details>
  )
}

export function visitOf({
  text,
}: FormValues): Pick<RouteInput<'POST /sources/:name/rows'>, 'url' | 'seconds' | 'credential'> {
  const place = text('in') as 'header' | 'query' | 'login'
  return {
    url: text('url'),
    seconds: Number(text('seconds')) || undefined,
    credential: text('value') ? { in: place, name: text('name'), value: text('value') } : undefined,
  }
}
