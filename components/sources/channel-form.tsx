'use client'

import { useMutation } from '@tanstack/react-query'
import type { ReactNode } from 'react'
import { DialogEnd } from '@/components/ui/dialog-end'
import { Field, Form, type FormValues, Input } from '@/components/ui/form'
import { NameSelect } from '@/components/ui/name-controls'
import { api } from '@/lib/client/hooks'
import type { Resource } from '@/lib/model/resource'
import { editsOf, type SourceDraft } from './use-source-draft'

interface ChannelFormProps {
  draft: SourceDraft
  groups: string[]
  brokers: string[]
  onAdd(channel: Resource): void
  onClose(): void
}

export function ChannelForm({ draft, groups, brokers, onAdd, onClose }: ChannelFormProps): ReactNode {
  const add = useMutation({
    async mutationFn({ text }: FormValues) {
      const { owner } = draft.source
      if (!owner) throw new Error('A channel needs an owner. Choose the team that owns this source first.')
      const { resource } = await api('POST /sources/:name/channel', {
        name: draft.source.name,
        owner,
        edits: editsOf(draft),
        proposal: draft.proposal?.id,
        group: text('group') || undefined,
        broker: text('broker'),
        channel: text('channel') || `${text('group') || draft.source.name}.${text('broker')}`,
        partitions: Number(text('partitions')),
        partitionsReason: text('reason'),
        retention: text('retention'),
      })
      onAdd(resource)
    },
    onSuccess: onClose,
  })
  return (
    <Form onSubmit={add.mutate}>
      <div className="grid gap-4 sm:grid-cols-2">
        <Field label="Group">
          <NameSelect name="group" names={groups} />
        </Field>
        <Field label="Broker">
          <NameSelect name="broker" names={brokers} required />
        </Field>
        <Field label="Name" hint="The default is the group and the broker.">
          <Input name="channel" />
        </Field>
        <Field label="Retention">
          <Input name="retention" defaultValue="7d" required />
        </Field>
        <Field label="Partitions" hint="Only for Kafka.">
          <Input name="partitions" type="number" min={1} defaultValue={6} required />
        </Field>
        <Field label="Why so many?" hint="Only for Kafka.">
          <Input name="reason" />
        </Field>
      </div>
      <DialogEnd label="Add channel" call={add} />
    </Form>
  )
}
