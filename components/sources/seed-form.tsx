'use client'

import { useMutation } from '@tanstack/react-query'
import { type ReactNode, useState } from 'react'
import { DialogEnd } from '@/components/ui/dialog-end'
import { Field, Form, type FormValues, Input, Options, Select } from '@/components/ui/form'
import { api } from '@/lib/client/hooks'
import type { HitList } from '@/lib/model/kinds/hit-list'
import type { Source } from '@/lib/model/kinds/source'
import { TextOrFile } from './text-or-file'
import { VisitFields, visitOf } from './visit-fields'

const SCHEDULES = { '1d': 'Every day', '7d': 'Every week', '30d': 'Every 30 days' }

export function SeedForm({
  source: { name, hitList },
  onSeed,
  onClose,
}: {
  source: Source
  onSeed(offered: HitList): void
  onClose(): void
}): ReactNode {
  const [text, setText] = useState('')
  const [url, setUrl] = useState(hitList?.index ?? '')
  const isListening = /^mqtts?:/i.test(url)
  const held = hitList?.reseedEvery
  const seed = useMutation({
    async mutationFn(values: FormValues) {
      const offered = await api('POST /sources/:name/rows', {
        name,
        ...visitOf(values),
        text: (!isListening && text) || undefined,
      })
      onSeed({ ...offered, reseedEvery: values.text('every') || undefined })
    },
    onSuccess: onClose,
  })
  return (
    <Form onSubmit={seed.mutate}>
      <Field
        label="Upstream's index"
        hint="The address of an OpenAPI or AsyncAPI document or a CSV file, or topics to listen to, such as mqtt://host/rivers/#."
      >
        <Input
          name="url"
          required
          pattern="(https?|mqtts?)://.+"
          title="An http, https, mqtt or mqtts address"
          value={url}
          onChange={({ target }) => setUrl(target.value)}
        />
      </Field>
      {!isListening && <TextOrFile label="Its text, if evseal should not fetch it" text={text} onChange={setText} />}
      <Field label="Read it again" hint="What is new, changed or gone then arrives as a proposal.">
        <Select name="every" defaultValue={held}>
          <option value="">Only on request</option>
          <Options labels={{ ...(held && { [held]: `Every ${held}` }), ...SCHEDULES }} />
        </Select>
      </Field>
      {(isListening || !text) && <VisitFields />}
      <DialogEnd label="Seed" call={seed} />
    </Form>
  )
}
