'use client'

import { useRouter } from 'next/navigation'
import type { ReactNode } from 'react'
import { CredentialFields, credentialsOf } from '@/components/connections/credential-fields'
import { Button } from '@/components/ui/button'
import { ErrorNote } from '@/components/ui/callout'
import { Choice, Field, Form, Input } from '@/components/ui/form'
import { NameSelect } from '@/components/ui/name-controls'
import { Panel } from '@/components/ui/panel'
import type { Output } from '@/lib/client/api-client'
import { useAction } from '@/lib/client/hooks'
import { withQuery } from '@/lib/model/page-paths'
import type { ImportChoices } from './import-choices'
import { OwnerField } from './owner-field'

type Earlier = Partial<Pick<Output<'GET /connections/:name/import'>, 'url' | 'owner' | 'broker' | 'context' | 'follow'>>

export function RegistryForm({ choices, earlier }: { choices: ImportChoices; earlier?: Earlier }): ReactNode {
  const router = useRouter()
  const start = useAction('POST /imports/registry', ({ connection }) =>
    router.push(withQuery('/import/registry', { connection })),
  )
  const brokers = choices.brokers.filter(({ protocols }) => protocols.includes('kafka')).map(({ name }) => name)
  return (
    <Form
      className="max-w-2xl space-y-4"
      onSubmit={(values) => {
        const { stated } = values
        start.mutate({
          url: values.text('url'),
          credentials: credentialsOf(values),
          owner: stated('owner'),
          broker: stated('broker'),
          context: stated('context') ?? null,
          follow: !!stated('follow'),
        })
      }}
    >
      <Panel title="The registry">
        <div className="space-y-4 p-4">
          <Field label="Address">
            <Input
              name="url"
              type="url"
              required
              placeholder="https://registry.example.com:8081"
              defaultValue={earlier?.url}
            />
          </Field>
          <CredentialFields hasStored={!!earlier} />
        </div>
      </Panel>
      <Panel title="What it does not say">
        <div className="grid gap-4 p-4 sm:grid-cols-2">
          <OwnerField teams={choices.teams} chosen={earlier?.owner} hint="A new name makes a new team." />
          <Field label="Kafka broker" hint="For the channels that follow from its subjects.">
            <NameSelect
              name="broker"
              none="Say later"
              names={brokers}
              defaultValue={earlier?.broker ?? (brokers.length === 1 ? brokers[0] : '')}
            />
          </Field>
          <Field label="Context" hint="Only needed where its ids clash with evseal's. You are told if they do.">
            <Input name="context" placeholder="The default one" defaultValue={earlier?.context} />
          </Field>
          <div className="sm:col-span-2">
            <Choice name="follow" defaultChecked={earlier?.follow}>
              Keep following it <span className="text-muted">for the teams that the policy only observes</span>
            </Choice>
          </div>
        </div>
      </Panel>
      <ErrorNote error={start.error} />
      <Button type="submit" tone="primary" isBusy={start.isPending || start.isSuccess}>
        Import registry
      </Button>
    </Form>
  )
}
