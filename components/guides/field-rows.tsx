import { Plus, X } from 'lucide-react'
import type { ReactNode } from 'react'
import { Button } from '@/components/ui/button'
import { Choice, Input } from '@/components/ui/form'
import { NameSelect } from '@/components/ui/name-controls'
import type { Input as ApiInput } from '@/lib/client/api-client'
import { FIELD_TAGS, type FieldTag } from '@/lib/model/schema-terms'
import { PLAIN_TYPES, type PlainType } from '@/lib/review/guides/plain-types'

type FieldAnswer = ApiInput<'POST /drafts/event'>['fields'][number]

export const BLANK_FIELD: FieldAnswer = { name: '', type: 'text', required: true }

export function FieldRows({
  fields,
  onChange,
}: {
  fields: FieldAnswer[]
  onChange(fields: FieldAnswer[]): void
}): ReactNode {
  return (
    <div className="space-y-3 sm:col-span-2">
      {fields.map((field, index) => {
        const change = (changes: Partial<FieldAnswer>): void => onChange(fields.with(index, { ...field, ...changes }))
        return (
          <div key={index} role="group" aria-label={`Field ${index + 1}`} className="flex flex-wrap items-center gap-2">
            <Input
              aria-label="Name"
              placeholder={index === 0 ? 'order_id' : 'name'}
              className="w-36 font-mono"
              value={field.name}
              onChange={({ target }) => change({ name: target.value.trim() })}
            />
            <NameSelect
              aria-label="Type"
              names={PLAIN_TYPES}
              value={field.type}
              onChange={({ target }) => change({ type: target.value as PlainType })}
            />
            <Input
              aria-label="Meaning"
              placeholder="What it means"
              className="flex-1 basis-40"
              value={field.description ?? ''}
              onChange={({ target }) => change({ description: target.value || undefined })}
            />
            <NameSelect
              aria-label="Tag"
              none="No tag"
              names={FIELD_TAGS}
              value={field.tag ?? ''}
              onChange={({ target }) => change({ tag: (target.value as FieldTag) || undefined })}
            />
            <Choice
              checked={field.required}
              disabled={index === 0}
              onChange={({ target }) => change({ required: target.checked })}
            >
              Required
            </Choice>
            <Button
              tone="ghost"
              isSmall
              aria-label="Remove"
              disabled={index === 0}
              onClick={() => onChange(fields.toSpliced(index, 1))}
            >
              <X />
            </Button>
          </div>
        )
      })}
      <div className="flex flex-wrap items-center gap-3">
        <Button isSmall onClick={() => onChange([...fields, BLANK_FIELD])}>
          <Plus />
          Add a field
        </Button>
        <p className="text-muted text-xs">
          The first field says what the event is about. It is the key, so events with the same value stay in order.
        </p>
      </div>
    </div>
  )
}
