'use client'

import type { ReactNode } from 'react'
import { DialogEnd } from '@/components/ui/dialog-end'
import { Choice, Field, Form, type FormValues, Input, Options, Select } from '@/components/ui/form'
import type { Output } from '@/lib/client/api-client'
import { api, useChange } from '@/lib/client/hooks'
import { CredentialFields, credentialsOf } from './credential-fields'
import { type Stage, STAGE_LABELS } from './stage-parts'

export type Connection = Output<'GET /connections'>['connections'][number]

export function ConnectionForm({ connection, close }: { connection?: Connection; close(): void }): ReactNode {
  const save = useChange((values: FormValues): Promise<unknown> => {
    const { text, stated } = values
    const settings = {
      credentials: credentialsOf(values),
      stage: (text('stage') as Stage) || null,
      context: stated('context') ?? null,
      compareEvery: stated('compareEvery'),
    }
    return connection
      ? api('PATCH /connections/:name', {
          ...settings,
          name: connection.name,
          follows: text('follows') ? undefined : false,
        })
      : api('POST /connections', { ...settings, name: stated('name'), url: text('url') })
  }, close)

  return (
    <Form onSubmit={save.mutate}>
      {!connection && (
        <>
          <Field label="Address">
            <Input name="url" type="url" required placeholder="https://registry.example.com:8081" />
          </Field>
          <Field label="Name">
            <Input name="name" placeholder="Its host" />
          </Field>
        </>
      )}
      <div className="grid gap-4 sm:grid-cols-3">
        <Field label="Stage">
          <Select name="stage" defaultValue={connection?.stage ?? ''}>
            <option value="">Only read</option>
            <Options labels={STAGE_LABELS} />
          </Select>
        </Field>
        <Field label="Read every">
          <Input name="compareEvery" required defaultValue={connection?.compareEvery ?? '10m'} />
        </Field>
        <Field label="Stands for context">
          <Input name="context" placeholder="All" defaultValue={connection?.context} />
        </Field>
      </div>
      <CredentialFields hasStored={!!connection} />
      {connection?.follows && (
        <Choice name="follows" defaultChecked>
          Keep following it
        </Choice>
      )}
      <DialogEnd label={connection ? 'Save' : 'Connect'} call={save} />
    </Form>
  )
}
