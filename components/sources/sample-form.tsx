'use client'

import { useMutation } from '@tanstack/react-query'
import { type ReactNode, useState } from 'react'
import { DialogEnd } from '@/components/ui/dialog-end'
import { Choice, Field, Form, type FormValues, Input } from '@/components/ui/form'
import { api } from '@/lib/client/hooks'
import type { HitListRow, Sample } from '@/lib/model/kinds/hit-list'
import { isProbed } from '@/lib/sources/rows'
import { TextOrFile } from './text-or-file'
import { VisitFields, visitOf } from './visit-fields'

interface SampleFormProps {
  source: string
  row: HitListRow
  isLive: boolean
  onSample(sample: Sample): void
  onClose(): void
}

export function SampleForm({ source: name, row, isLive, onSample, onClose }: SampleFormProps): ReactNode {
  const [text, setText] = useState('')
  const take = useMutation({
    async mutationFn(values: FormValues) {
      const greeting = values.text('greeting') || undefined
      const emitted = !!values.text('emitted') || undefined
      onSample({
        ...(await api('POST /sources/:name/samples', isLive ? { name, ...visitOf(values), greeting } : { name, text })),
        emitted,
      })
    },
    onSuccess: onClose,
  })
  const lastProbed = row.samples?.findLast(isProbed)?.origin
  return (
    <Form onSubmit={take.mutate}>
      {isLive ? (
        <>
          <Field
            label="Address"
            hint="HTTP, WebSocket or MQTT. Outside a topic, put real values in place of the {variables}."
          >
            <Input name="url" required defaultValue={lastProbed ?? row.url} />
          </Field>
          <VisitFields>
            {row.transport === 'websocket' && (
              <Field label="A message to send first">
                <Input name="greeting" />
              </Field>
            )}
          </VisitFields>
        </>
      ) : (
        <>
          <TextOrFile label="JSON, XML or CSV" text={text} onChange={setText} />
          <Choice name="emitted">The bridge sent this, and not upstream</Choice>
        </>
      )}
      <DialogEnd label={isLive ? 'Probe' : 'Add sample'} call={take} />
    </Form>
  )
}
