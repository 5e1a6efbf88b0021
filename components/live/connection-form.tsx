'use client'

import { type ReactNode, useRef, useState } from 'react'
import { Button } from '@/components/ui/button'
import { ErrorNote } from '@/components/ui/callout'
import { Choice, Field, Form, type FormValues, Input, Select, Textarea } from '@/components/ui/form'
import type { Input as InputOf, Output } from '@/lib/client/api-client'
import { useAction } from '@/lib/client/hooks'
import { AccessReport } from './access-report'

export type BrokerRow = Output<'GET /brokers'>['brokers'][number]
type Settings = NonNullable<InputOf<'POST /brokers/:name/connection'>['settings']>

const listOf = (text: string): string[] => text.split(/[\s,]+/).filter(Boolean)

function settingsOf({ text }: FormValues): Settings {
  const stated = (name: string): string | undefined => text(name) || undefined
  const mechanism = stated('mechanism') as NonNullable<Settings['sasl']>['mechanism'] | undefined
  const tls = {
    authority: stated('authority'),
    certificate: stated('certificate'),
    key: stated('key'),
    passphrase: stated('passphrase'),
  }
  return {
    servers: listOf(text('servers')),
    tls: text('transport') === 'plaintext' ? undefined : tls,
    sasl: mechanism && { mechanism, username: text('username'), password: text('password') },
  }
}

function Pem({
  label,
  name,
  hint,
  required,
}: {
  label: string
  name: string
  hint?: string
  required?: boolean
}): ReactNode {
  return (
    <Field label={label} hint={hint}>
      <Textarea
        name={name}
        required={required}
        rows={2}
        spellCheck={false}
        autoComplete="off"
        placeholder="-----BEGIN"
        className="font-mono text-xs"
      />
    </Field>
  )
}

function Reach({ servers }: { servers: string }): ReactNode {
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
        <Pem label="Certificate authority" name="authority" hint="Leave it empty for a public one." />
      )}
      {transport === 'mtls' && (
        <>
          <Pem label="Client certificate" name="certificate" required />
          <Pem label="Client key" name="key" required />
          <Field label="Passphrase of the key, if it has one">
            <Input name="passphrase" type="password" autoComplete="new-password" />
          </Field>
        </>
      )}
    </>
  )
}

export function ConnectionForm({
  broker: { name, host, connection },
  close,
}: {
  broker: BrokerRow
  close(): void
}): ReactNode {
  const [replaces, setReplaces] = useState(!connection)
  const save = useAction('POST /brokers/:name/connection', close)
  const test = useAction('POST /brokers/:name/connection/test')
  const isTest = useRef(false)
  const submit = (values: FormValues): void => {
    const settings = replaces ? settingsOf(values) : undefined
    const schedule = connection && {
      everySeconds: Number(values.text('everySeconds')),
      ignored: listOf(values.text('ignored')),
    }
    ;(isTest.current ? save : test).reset()
    if (isTest.current) test.mutate({ name, settings })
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
      {replaces && <Reach servers={connection?.servers.join(', ') ?? host ?? ''} />}
      {test.data && <AccessReport {...test.data} />}
      <ErrorNote error={save.error ?? test.error} />
      <div className="flex justify-end gap-2">
        <Button type="submit" isBusy={test.isPending} onClick={() => (isTest.current = true)}>
          Test
        </Button>
        <Button type="submit" tone="primary" isBusy={save.isPending} onClick={() => (isTest.current = false)}>
          Save connection
        </Button>
      </div>
    </Form>
  )
}
