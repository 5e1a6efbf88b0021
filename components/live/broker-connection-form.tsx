'use client'

import { type ReactNode, useState } from 'react'
import { Button } from '@/components/ui/button'
import { ErrorNote } from '@/components/ui/callout'
import { DialogEnd } from '@/components/ui/dialog-end'
import { Choice, Field, Form, type FormValues, Input, PemField, Select } from '@/components/ui/form'
import type { Input as InputOf, Output } from '@/lib/client/api-client'
import { useAction } from '@/lib/client/hooks'
import { AccessReport } from './access-report'

export type BrokerRow = Output<'GET /brokers'>['brokers'][number]
type Settings = NonNullable<InputOf<'POST /brokers/:name/connection'>['settings']>

function settingsOf({ text, stated, list }: FormValues): Settings {
  const mechanism = stated('mechanism') as NonNullable<Settings['sasl']>['mechanism'] | undefined
  const tls = {
    authority: stated('authority'),
    certificate: stated('certificate'),
    key: stated('key'),
    passphrase: text('passphrase') || undefined,
  }
  return {
    servers: list('servers'),
    tls: text('transport') === 'plaintext' ? undefined : tls,
    sasl: mechanism && { mechanism, username: text('username'), password: text('password') },
  }
}

function AddressFields({ servers }: { servers: string }): ReactNode {
  const [transport, setTransport] = useState('tls')
  const [mechanism, setMechanism] = useState('')
  return (
    <>
      <Field label="Bootstrap servers">
        <Input
          name="servers"
          required
          defaultValue={servers}
          placeholder="kafka-1.example.com:9093, kafka-2.example.com:9093"
        />
      </Field>
      <div className="grid gap-4 sm:grid-cols-2">
        <Field label="Transport">
          <Select name="transport" value={transport} onChange={({ target }) => setTransport(target.value)}>
            <option value="tls">TLS</option>
            <option value="mtls">Mutual TLS</option>
            <option value="plaintext">Not encrypted</option>
          </Select>
        </Field>
        <Field label="SASL">
          <Select name="mechanism" value={mechanism} onChange={({ target }) => setMechanism(target.value)}>
            <option value="">None</option>
            <option value="scram-sha-512">SCRAM-SHA-512</option>
            <option value="scram-sha-256">SCRAM-SHA-256</option>
            <option value="plain">PLAIN</option>
          </Select>
        </Field>
        {mechanism && (
          <>
            <Field label="User name">
              <Input name="username" required autoComplete="off" />
            </Field>
            <Field label="Password">
              <Input name="password" type="password" required autoComplete="new-password" />
            </Field>
          </>
        )}
      </div>
      {transport !== 'plaintext' && (
        <PemField label="Certificate authority" name="authority" hint="Leave it empty for a public one." />
      )}
      {transport === 'mtls' && (
        <>
          <PemField label="Client certificate" name="certificate" required />
          <PemField label="Client key" name="key" required />
          <Field label="Passphrase of the key, if it has one">
            <Input name="passphrase" type="password" autoComplete="new-password" />
          </Field>
        </>
      )}
    </>
  )
}

export function BrokerConnectionForm({
  broker: { name, host, connection },
  close,
}: {
  broker: BrokerRow
  close(): void
}): ReactNode {
  const [replaces, setReplaces] = useState(!connection)
  const save = useAction('POST /brokers/:name/connection', close)
  const test = useAction('POST /brokers/:name/connection/test')

  const submit = (values: FormValues): void => {
    const settings = replaces ? settingsOf(values) : undefined
    const schedule = connection && {
      everySeconds: Number(values.text('everySeconds')),
      ignored: values.list('ignored'),
    }
    const isTest = values.text('intent') === 'test'
    for (const earlier of [save, test]) earlier.reset()
    if (isTest) test.mutate({ name, settings })
    else save.mutate({ name, settings, ...schedule })
  }
  return (
    <Form onSubmit={submit}>
      {connection && (
        <>
          <Field label="Seconds between rounds">
            <Input
              name="everySeconds"
              type="number"
              min={1}
              max={3600}
              required
              defaultValue={connection.everySeconds}
            />
          </Field>
          <Field label="Topics and groups that need no declaration" hint="* stands for any text.">
            <Input name="ignored" defaultValue={connection.ignored.join(', ')} />
          </Field>
          <Choice checked={replaces} onChange={({ target }) => setReplaces(target.checked)}>
            Replace the servers and credentials
          </Choice>
        </>
      )}
      {replaces && <AddressFields servers={connection?.servers.join(', ') ?? host ?? ''} />}
      {test.data && <AccessReport {...test.data} />}
      <ErrorNote error={test.error} />
      <DialogEnd label="Save connection" call={save}>
        <Button type="submit" name="intent" value="test" isBusy={test.isPending}>
          Test
        </Button>
      </DialogEnd>
    </Form>
  )
}
