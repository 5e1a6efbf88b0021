'use client'

import type { ReactNode } from 'react'
import { Field, Input, Options, Select } from '@/components/ui/form'
import { NameInput, NameSelect } from '@/components/ui/name-controls'
import { FORMAT_LABELS } from '@/lib/formats/format-labels'
import type { FormatName } from '@/lib/model/schema-terms'
import { BLANK_FIELD, FieldRows } from './field-rows'
import { blanksIn, Guide, Step } from './guide'
import type { KnownNames } from './known-names'
import { useAnswers } from './use-answers'

export function NewEventGuide({ known }: { known: KnownNames }): ReactNode {
  const { answers, change, bind, forget } = useAnswers('event', {
    type: '',
    description: '',
    owner: known.myTeam,
    domain: '',
    format: 'avro' as FormatName,
    fields: [BLANK_FIELD],
    channel: '',
    broker: known.brokers.length === 1 ? (known.brokers[0] ?? '') : '',
    partitions: '6',
    partitionsReason: '',
    retention: '7d',
    residency: '',
    producer: '',
  })
  const { type, owner, fields, broker, partitionsReason, producer } = answers
  const usualChannel = type.trim() && `${type.trim().split('.').slice(-2).join('.')}.v1`
  const input = {
    ...answers,
    type: type.trim(),
    channel: answers.channel.trim() || usualChannel,
    producer: producer.trim(),
    fields: fields.filter(({ name }) => name),
    partitions: Number(answers.partitions),
    description: answers.description || undefined,
    domain: answers.domain || undefined,
    residency: answers.residency || undefined,
  }
  const missing = blanksIn({
    'the type': type,
    'the owner': owner,
    'the producer': producer,
    'the first field': fields[0]?.name,
    'the broker': broker,
    'why that many partitions': partitionsReason,
  })

  return (
    <Guide
      route="POST /drafts/event"
      input={input}
      missing={missing}
      title={`Add ${input.type}`}
      maySend={known.maySend}
      onSent={forget}
    >
      <Step title="What happens">
        <Field label="Event type">
          <Input placeholder="com.example.order.created" {...bind('type')} />
        </Field>
        <Field label="What it means">
          <Input placeholder="A customer has confirmed a basket." {...bind('description')} />
        </Field>
        <Field label="Owner">
          <NameSelect none="Choose a team…" names={known.teams} {...bind('owner')} />
        </Field>
        <Field label="Domain">
          <NameSelect none="None" names={known.domains} {...bind('domain')} />
        </Field>
        <Field label="Producer" hint="The service that sends it. A new name makes a new service.">
          <NameInput names={known.services} {...bind('producer')} />
        </Field>
        <Field label="Schema format">
          <Select {...bind('format')}>
            <Options labels={FORMAT_LABELS} />
          </Select>
        </Field>
      </Step>
      <Step title="What it carries">
        <FieldRows fields={fields} onChange={(changed) => change({ fields: changed })} />
      </Step>
      <Step title="Where it travels">
        <Field label="Channel">
          <Input placeholder={usualChannel || 'order.created.v1'} {...bind('channel')} />
        </Field>
        <Field label="Broker">
          <NameSelect none="Choose a broker…" names={known.brokers} {...bind('broker')} />
        </Field>
        <Field label="Partitions">
          <Input type="number" min={1} {...bind('partitions')} />
        </Field>
        <Field label="Why that many">
          <Input placeholder="Peak is 3,000 a second; a consumer handles 500." {...bind('partitionsReason')} />
        </Field>
        <Field label="Retention" hint="Such as 12h, 7d or forever.">
          <Input {...bind('retention')} />
        </Field>
        <Field label="Residency" hint="Where its data may be stored, if that is limited.">
          <Input placeholder="eu" {...bind('residency')} />
        </Field>
      </Step>
    </Guide>
  )
}
