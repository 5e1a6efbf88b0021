'use client'

import { Plus, Webhook } from 'lucide-react'
import type { ReactNode } from 'react'
import { ConfirmButton } from '@/components/ui/confirm-button'
import { DialogButton } from '@/components/ui/dialog-button'
import { DialogEnd } from '@/components/ui/dialog-end'
import { EmptyState } from '@/components/ui/empty-state'
import { Choice, Field, Form, Input, Options, Select } from '@/components/ui/form'
import { Panel } from '@/components/ui/panel'
import { SecretValue } from '@/components/ui/secret-value'
import { Table } from '@/components/ui/table'
import type { Output } from '@/lib/client/api-client'
import { api, useAction } from '@/lib/client/hooks'

const FORMS = { cloudevents: 'CloudEvents', slack: 'Slack-compatible text' }

function WebhookForm(): ReactNode {
  const create = useAction('POST /webhooks')
  if (create.data)
    return (
      <SecretValue label="Signing secret" value={create.data.secret}>
        The receiver checks each request with this secret. It is not shown again.
      </SecretValue>
    )
  return (
    <Form
      onSubmit={({ text }) =>
        create.mutate({
          name: text('name'),
          url: text('url'),
          format: text('format') as keyof typeof FORMS,
          getsAll: text('getsAll') !== '',
        })
      }
    >
      <Field label="Name">
        <Input name="name" required />
      </Field>
      <Field label="Address">
        <Input name="url" type="url" required placeholder="https://" />
      </Field>
      <Field label="Form">
        <Select name="format">
          <Options labels={FORMS} />
        </Select>
      </Field>
      <Choice name="getsAll" defaultChecked>
        Send everything <span className="text-muted">and not only what concerns the teams that name it</span>
      </Choice>
      <DialogEnd label="Add webhook" call={create} />
    </Form>
  )
}

export function WebhooksPanel({ webhooks }: Pick<Output<'GET /webhooks'>, 'webhooks'>): ReactNode {
  const create = (
    <DialogButton
      tone="primary"
      isSmall
      icon={Plus}
      label="New webhook"
      description="It gets a first message at once, so that you can see it work."
    >
      <WebhookForm />
    </DialogButton>
  )
  return (
    <Panel title="Webhooks" count={webhooks.length} actions={create}>
      {webhooks.length === 0 ? (
        <EmptyState icon={Webhook} title="No webhooks yet">
          A webhook tells a chat channel or another system about proposals.
        </EmptyState>
      ) : (
        <Table label="Webhooks" headings={['Name', 'Host', 'Form', 'Gets', '']}>
          {webhooks.map(({ name, host, format, getsAll }) => (
            <tr key={name}>
              <td className="font-medium">{name}</td>
              <td>{host}</td>
              <td>{FORMS[format as keyof typeof FORMS]}</td>
              <td>{getsAll ? 'Everything' : "Its teams' news"}</td>
              <td>
                <ConfirmButton
                  isSmall
                  label="Remove"
                  title={`Remove ${name}?`}
                  description="What has not been sent to it is dropped."
                  confirm="Remove webhook"
                  onConfirm={() => api('DELETE /webhooks/:name', { name })}
                />
              </td>
            </tr>
          ))}
        </Table>
      )}
    </Panel>
  )
}
