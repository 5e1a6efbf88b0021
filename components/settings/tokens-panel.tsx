'use client'

import { KeyRound, Plus } from 'lucide-react'
import type { ReactNode } from 'react'
import { Badge } from '@/components/ui/badge'
import { ConfirmButton } from '@/components/ui/confirm-button'
import { DialogButton } from '@/components/ui/dialog-button'
import { DialogEnd } from '@/components/ui/dialog-end'
import { EmptyState } from '@/components/ui/empty-state'
import { Field, Form, Input, Select } from '@/components/ui/form'
import { Panel } from '@/components/ui/panel'
import { SecretValue } from '@/components/ui/secret-value'
import { Table } from '@/components/ui/table'
import { Time } from '@/components/ui/time'
import type { Output } from '@/lib/client/api-client'
import { api, useAction } from '@/lib/client/hooks'

function TokenForm({ isAdmin }: { isAdmin: boolean }): ReactNode {
  const create = useAction('POST /tokens')
  if (create.data)
    return (
      <SecretValue label="Token" value={create.data.token}>
        Set it as EVSEAL_TOKEN, or as a serializer’s password. It is not shown again.
      </SecretValue>
    )
  return (
    <Form
      onSubmit={({ text }) =>
        create.mutate({
          name: text('name'),
          days: Number(text('days')),
          serviceRole: (text('role') as 'viewer' | 'author' | '') || undefined,
        })
      }
    >
      <Field label="Name">
        <Input name="name" required placeholder="laptop" />
      </Field>
      {isAdmin && (
        <Field label="Acts as" hint="A service never approves.">
          <Select name="role">
            <option value="">Me, with my roles</option>
            <option value="author">A service that proposes and publishes, such as CI</option>
            <option value="viewer">A service that only reads</option>
          </Select>
        </Field>
      )}
      <Field label="Days until it runs out">
        <Input name="days" type="number" required min={1} max={730} defaultValue={90} />
      </Field>
      <DialogEnd label="Create token" call={create} />
    </Form>
  )
}

export function TokensPanel({ tokens, isAdmin }: Output<'GET /tokens'> & { isAdmin: boolean }): ReactNode {
  const description = 'Serializers, the command line and the API sign in with a token.'
  const create = (
    <DialogButton tone="primary" isSmall icon={Plus} label="New token" description={description}>
      <TokenForm isAdmin={isAdmin} />
    </DialogButton>
  )
  return (
    <Panel title="Tokens" count={tokens.length} actions={create}>
      {tokens.length === 0 ? (
        <EmptyState icon={KeyRound} title="No tokens yet">
          {description}
        </EmptyState>
      ) : (
        <Table label="Tokens" headings={['Name', 'Acts as', 'Created', 'Runs out', '']}>
          {tokens.map(({ id, name, holder, isService, createdAt, expiresAt }) => (
            <tr key={id}>
              <td className="font-medium">{name}</td>
              <td>
                {holder} {isService && <Badge>Service</Badge>}
              </td>
              <td className="text-muted">
                <Time at={createdAt} />
              </td>
              <td className="text-muted">
                <Time at={expiresAt} />
              </td>
              <td>
                <ConfirmButton
                  isSmall
                  label="Revoke"
                  title={`Revoke ${name}?`}
                  description="Whatever uses it is refused from now on."
                  confirm="Revoke token"
                  onConfirm={() => api('DELETE /tokens/:id', { id })}
                />
              </td>
            </tr>
          ))}
        </Table>
      )}
    </Panel>
  )
}
