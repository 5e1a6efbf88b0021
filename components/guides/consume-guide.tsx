'use client'

import type { ReactNode } from 'react'
import { TagBadges } from '@/components/catalog/tag-badges'
import { Choice, Field, Input, Select } from '@/components/ui/form'
import { NameInput, NameSelect } from '@/components/ui/name-controls'
import type { Field as PayloadField } from '@/lib/formats/format'
import { blanksIn, Guide, Step } from './guide'
import type { KnownNames } from './known-names'
import { useAnswers } from './use-answers'

interface ConsumeGuideProps {
  known: KnownNames
  event: string
  channels: string[]
  fields: Pick<PayloadField, 'path' | 'tags'>[]
}

export function ConsumeGuide({ known, event, channels, fields: offered }: ConsumeGuideProps): ReactNode {
  const { answers, change, bind, forget } = useAnswers(`consume.${event}`, {
    channel: channels[0] ?? '',
    service: '',
    owner: known.myTeam,
    domain: '',
    fields: [] as string[],
    sink: '',
    idempotent: false,
    startFrom: 'earliest' as 'earliest' | 'latest',
    lagAbove: '10000',
    runbook: '',
  })
  const { sink, idempotent, fields, ...rest } = answers
  const service = answers.service.trim()
  const isNew = !known.services.includes(service)
  const input = {
    ...rest,
    event,
    service,
    fields,
    owner: answers.owner || (known.teams[0] ?? ''),
    domain: answers.domain || undefined,
    sink: sink.trim() ? { name: sink.trim(), idempotent } : undefined,
    lagAbove: Number(answers.lagAbove),
  }
  const missing = blanksIn({
    'the service': service,
    'its team': isNew ? answers.owner : 'known',
    'the replay runbook': answers.runbook,
  })

  return (
    <Guide
      route="POST /drafts/consumer"
      input={input}
      missing={missing}
      title={`Let ${service} consume ${event}`}
      maySend={known.maySend}
      onSent={forget}
    >
      <Step title="Who consumes it">
        <Field label="Service" hint="A new name makes a new service.">
          <NameInput names={known.services} {...bind('service')} />
        </Field>
        <Field label="Channel">
          <NameSelect names={channels} {...bind('channel')} />
        </Field>
        {isNew && (
          <Field label="Team">
            <NameSelect none="Choose a team…" names={known.teams} {...bind('owner')} />
          </Field>
        )}
        {isNew && (
          <Field label="Domain">
            <NameSelect none="None" names={known.domains} {...bind('domain')} />
          </Field>
        )}
      </Step>
      <Step title="What it uses">
        <p className="text-muted text-sm sm:col-span-2">
          Your team has to sign a change that hurts the fields that you tick. With none ticked, that is all of them.
        </p>
        <div className="grid max-h-72 gap-1.5 overflow-y-auto sm:col-span-2 sm:grid-cols-2">
          {offered.map(({ path, tags }) => (
            <Choice
              key={path}
              checked={fields.includes(path)}
              onChange={({ target }) =>
                change({ fields: target.checked ? [...fields, path] : fields.filter((other) => other !== path) })
              }
            >
              <span className="font-mono text-xs">{path}</span> <TagBadges tags={tags} />
            </Choice>
          ))}
        </div>
        <Field label="Where it writes them" hint="A table, index or bucket, if there is one.">
          <Input {...bind('sink')} />
        </Field>
        {sink && (
          <div className="sm:pt-7">
            <Choice checked={idempotent} onChange={({ target }) => change({ idempotent: target.checked })}>
              Writing an event twice does no harm
            </Choice>
          </div>
        )}
      </Step>
      <Step title="When it falls behind, or fails">
        <Field label="A new consumer group starts from">
          <Select {...bind('startFrom')}>
            <option value="earliest">The earliest record that is kept</option>
            <option value="latest">The next record</option>
          </Select>
        </Field>
        <Field label="Alert when this many records behind">
          <Input type="number" min={1} {...bind('lagAbove')} />
        </Field>
        <div className="sm:col-span-2">
          <Field
            label="Replay runbook"
            hint="The proposal says that failed records go to a dead-letter channel by class, and that a replay classes them again, drops repeats by CloudEvents id, and reconciles."
          >
            <Input type="url" placeholder="https://" {...bind('runbook')} />
          </Field>
        </div>
      </Step>
    </Guide>
  )
}
