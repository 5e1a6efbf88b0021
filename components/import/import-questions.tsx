'use client'

import { type ReactNode, useState } from 'react'
import { Button } from '@/components/ui/button'
import { Choice, Field, Form, type FormValues, Input, Select } from '@/components/ui/form'
import { Panel } from '@/components/ui/panel'
import type { Input as ApiInput, Output } from '@/lib/client/api-client'
import { type Authentication, AUTHENTICATIONS, type Protocol } from '@/lib/model/broker-terms'
import { counted } from '@/lib/model/prose'
import type { ImportChoices } from './import-choices'
import { OwnerField } from './owner-field'

export type Answers = Omit<ApiInput<'POST /imports'>, 'files'>

// No resource's name has a space at its start.
const NEW = ' new'
const PROTOCOL_LOOKS: Record<Protocol, [label: string, port: number]> = {
  kafka: ['Kafka', 9093],
  mqtt: ['MQTT', 8883],
  amqp: ['AMQP', 5671],
  nats: ['NATS', 4222],
  http: ['HTTP', 443],
  websocket: ['WebSocket', 443],
}

function BrokerQuestion({ protocol, existing }: { protocol: Protocol; existing: string[] }): ReactNode {
  const [choice, setChoice] = useState(existing[0] ?? NEW)
  const [label, port] = PROTOCOL_LOOKS[protocol]
  return (
    <fieldset aria-label={`${label} broker`} className="grid gap-3 border-t p-4 sm:grid-cols-2 lg:grid-cols-4">
      <Field label={`${label} broker`}>
        <Select name={protocol} value={choice} onChange={(event) => setChoice(event.target.value)}>
          {existing.map((name) => (
            <option key={name}>{name}</option>
          ))}
          <option value={NEW}>A new broker</option>
          <option value="">Say later</option>
        </Select>
      </Field>
      {choice === NEW && (
        <>
          <Field label="Name">
            <Input name={`${protocol}.name`} required defaultValue={existing.length > 0 ? '' : protocol} />
          </Field>
          <Field label="Host and port">
            <Input
              name={`${protocol}.host`}
              required
              placeholder={`${protocol}.example.com:${port}`}
              pattern="[^\s\/@]+"
            />
          </Field>
          <div className="space-y-2">
            <Field label="Authentication">
              <Select name={`${protocol}.authentication`} required defaultValue="">
                <option value="" disabled>
                  Choose…
                </option>
                {AUTHENTICATIONS.map((mechanism) => (
                  <option key={mechanism}>{mechanism}</option>
                ))}
              </Select>
            </Field>
            <Choice name={`${protocol}.tls`} defaultChecked>
              Over TLS
            </Choice>
          </div>
        </>
      )}
    </fieldset>
  )
}

function answersOf({ text, stated }: FormValues, protocols: Protocol[]): Answers {
  const brokers = protocols
    .filter((protocol) => text(protocol))
    .map((protocol) => {
      const of = (key: string): string => text(`${protocol}.${key}`).trim()
      if (text(protocol) !== NEW) return text(protocol)
      return {
        kind: 'Broker' as const,
        protocol,
        name: of('name'),
        host: of('host'),
        tls: of('tls') !== '',
        authentication: of('authentication') as Authentication,
      }
    })
  return { owner: stated('owner'), brokers }
}

interface QuestionsProps {
  preview: Output<'POST /imports/preview'>
  choices: ImportChoices
  onAnswer(answers: Answers): void
  onCancel(): void
}

export function ImportQuestions({
  preview: { unowned, protocols, counts },
  choices,
  onAnswer,
  onCancel,
}: QuestionsProps): ReactNode {
  const total = Object.values(counts).reduce((sum, count) => sum + count, 0)
  return (
    <Form onSubmit={(values) => onAnswer(answersOf(values, protocols))}>
      {(unowned > 0 || protocols.length > 0) && (
        <Panel title="What the files do not say">
          <div className="max-w-md p-4">
            <OwnerField
              teams={choices.teams}
              hint={`For the ${counted(unowned, 'resource')} with no owner. A new name makes a new team.`}
            />
          </div>
          {protocols
            .toSorted((first, second) => Number(second === 'kafka') - Number(first === 'kafka'))
            .map((protocol) => (
              <BrokerQuestion
                key={protocol}
                protocol={protocol}
                existing={choices.brokers
                  .filter((broker) => broker.protocols.includes(protocol))
                  .map(({ name }) => name)}
              />
            ))}
        </Panel>
      )}
      <div className="flex gap-2">
        {total > 0 && (
          <Button type="submit" tone="primary">
            Import {counted(total, 'resource')}
          </Button>
        )}
        <Button onClick={onCancel}>Choose other files</Button>
      </div>
    </Form>
  )
}
