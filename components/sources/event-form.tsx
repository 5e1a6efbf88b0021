'use client'

import { keepPreviousData } from '@tanstack/react-query'
import { type ReactNode, useState } from 'react'
import { Callout } from '@/components/ui/callout'
import { Code } from '@/components/ui/code'
import { DialogEnd } from '@/components/ui/dialog-end'
import { Field, Form } from '@/components/ui/form'
import { NameInput, NameSelect } from '@/components/ui/name-controls'
import { Panel } from '@/components/ui/panel'
import { useApi } from '@/lib/client/hooks'
import { useSettled } from '@/lib/client/use-settled'
import { wordsOf } from '@/lib/formats/renames'
import type { HitListRow } from '@/lib/model/kinds/hit-list'
import type { Source } from '@/lib/model/kinds/source'
import type { Resource } from '@/lib/model/resource'

interface EventFormProps {
  source: Source
  row: HitListRow
  /** The source's events, one of which may model this row too. */
  events: string[]
  onModel(event: string, drafted: Resource[]): void
  onClose(): void
}

function suggestedType({ name }: Source, { id }: HitListRow): string {
  const noun =
    id
      .replace(/\{[^}]*\}|\.\w+$/g, '')
      .split(/[/ ]/)
      .findLast(Boolean) ?? 'event'
  return `${wordsOf(name).join('-')}.${wordsOf(noun).join('-') || 'event'}`
}

export function EventForm({ source, row, events, onModel, onClose }: EventFormProps): ReactNode {
  const [type, setType] = useState(suggestedType(source, row))
  const [key, setKey] = useState('')
  const [asked, isSettled] = useSettled({ type, key: key || undefined })
  const isShared = events.includes(type) && !row.keep?.includes(type)
  const { data, error, isPlaceholderData } = useApi(
    'POST /drafts/row-event',
    { ...asked, row, owner: source.owner, index: source.hitList?.index ?? '' },
    { placeholderData: keepPreviousData, enabled: !isShared, gcTime: 0 },
  )
  const schema = data?.resources.find((resource) => resource.kind === 'Schema')
  return (
    <Form
      onSubmit={() => {
        onModel(type, isShared ? [] : (data?.resources ?? []))
        onClose()
      }}
    >
      <Field label="Event type" hint="What comes before the last dot is its group.">
        <NameInput names={events} required value={type} onChange={({ target }) => setType(target.value)} />
      </Field>
      {isShared ? (
        <Callout tone="accent">This event exists, and will model this row too.</Callout>
      ) : (
        <>
          <Field
            label="Key"
            hint="A stable identifier in the address, or one that every record has. It becomes the subject and the Kafka key."
          >
            <NameSelect
              names={data?.keys ?? []}
              none="Choose later"
              value={key}
              onChange={({ target }) => setKey(target.value)}
            />
          </Field>
          {row.keep?.includes(type) && (
            <Callout tone="warn">This replaces {type} and its schemas, with any edits that were made to them.</Callout>
          )}
          {schema && (
            <Panel className="[&_pre]:max-h-64">
              <Code label="The drafted schema" text={schema.text} />
            </Panel>
          )}
        </>
      )}
      <DialogEnd
        label={row.keep?.includes(type) ? 'Replace event' : 'Add event'}
        call={isShared ? undefined : { error, isPending: false }}
        disabled={!isShared && (!data || !isSettled || isPlaceholderData)}
      />
    </Form>
  )
}
