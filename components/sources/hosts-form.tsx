'use client'

import type { ReactNode } from 'react'
import { ErrorNote } from '@/components/ui/callout'
import { Field, Form, Textarea } from '@/components/ui/form'
import { FormEnd } from '@/components/ui/form-end'
import { Skeleton } from '@/components/ui/skeleton'
import { useAction, useApi } from '@/lib/client/hooks'

export function HostsForm({
  name,
  mayAllow,
  onClose,
}: {
  name: string
  mayAllow: boolean
  onClose(): void
}): ReactNode {
  const { data, error } = useApi('GET /sources/:name/hosts', { name }, { gcTime: 0 })
  const allow = useAction('POST /sources/:name/hosts', onClose)
  if (!data) return error ? <ErrorNote error={error} /> : <Skeleton label="Loading the hosts" />
  return (
    <Form
      onSubmit={({ text }) =>
        allow.mutate({
          name,
          hosts: text('hosts')
            .split(/[\s,]+/)
            .filter(Boolean),
        })
      }
    >
      <Field
        label="Hosts"
        hint={mayAllow ? 'One a line. Add the port where it is not the usual one.' : 'Only an admin can change them.'}
      >
        <Textarea
          name="hosts"
          rows={4}
          readOnly={!mayAllow}
          className="font-mono"
          defaultValue={data.hosts.join('\n')}
        />
      </Field>
      {mayAllow && <FormEnd label="Save" call={allow} onCancel={onClose} />}
    </Form>
  )
}
