import type { ReactNode } from 'react'
import { Disclosure } from '@/components/ui/disclosure'
import { Field, type FormValues, Input, Select } from '@/components/ui/form'
import type { Input as RouteInput } from '@/lib/client/api-client'
import { LIMITS } from '@/lib/model/limits'

/** What a live contact with upstream takes, beside its address. */
export function VisitFields({ children }: { children?: ReactNode }): ReactNode {
  return (
    <Disclosure label="Time limit and credential">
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
    </Disclosure>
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
