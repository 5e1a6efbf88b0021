'use client'

import type { ReactNode } from 'react'
import { DialogEnd } from '@/components/ui/dialog-end'
import { Field, Form, Textarea } from '@/components/ui/form'
import { Unanswered } from '@/components/ui/unanswered'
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
  const query = useApi('GET /sources/:name/hosts', { name }, { gcTime: 0 })
  const allow = useAction('POST /sources/:name/hosts', onClose)
  if (!query.data) return <Unanswered query={query} label="Loading the hosts" />
  return (
    <Form onSubmit={({ list }) => allow.mutate({ name, hosts: list('hosts') })}>
      <Field
        label="Hosts"
        hint={mayAllow ? 'One a line. Add the port where it is not the usual one.' : 'Only an admin can change them.'}
      >
        <Textarea
          name="hosts"
          rows={4}
          readOnly={!mayAllow}
          className="font-mono"
          defaultValue={query.data.hosts.join('\n')}
        />
      </Field>
      {mayAllow && <DialogEnd label="Save" call={allow} />}
    </Form>
  )
}
