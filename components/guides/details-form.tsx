'use client'

import type { ReactNode } from 'react'
import { titleOf } from '@/components/catalog/resource-name'
import { FindingList } from '@/components/findings/finding-list'
import { introducedOf } from '@/components/findings/introduced'
import { SendForm } from '@/components/review/send-form'
import { Field, Textarea } from '@/components/ui/form'
import { NameSelect } from '@/components/ui/name-controls'
import { Table } from '@/components/ui/table'
import { useApi } from '@/lib/client/hooks'
import { useSettled } from '@/lib/client/use-settled'
import { keyOf, type Named } from '@/lib/model/keys'
import type { Schema } from '@/lib/model/kinds/schema'
import type { Resource } from '@/lib/model/resource'
import { FIELD_TAGS, type FieldTag } from '@/lib/model/schema-terms'
import { useAnswers } from './use-answers'

export interface Published<Held extends Resource = Resource> {
  resource: Held
  digest: string
}

type Tags = Record<string, FieldTag[]>

function TagGrid({ schema, tags, onChange }: { schema: Schema; tags: Tags; onChange(tags: Tags): void }): ReactNode {
  const { data } = useApi('GET /schemas/:name', { name: schema.name })
  const [chosen, published] = [new Map(Object.entries(tags)), new Map(Object.entries(schema.tags ?? {}))]

  function toggle(path: string, tag: FieldTag, isOn: boolean): void {
    const next = FIELD_TAGS.filter((other) => (other === tag ? isOn : chosen.get(path)?.includes(other)))
    onChange(Object.fromEntries([...chosen.set(path, next)].filter(([, held]) => held.length > 0)))
  }

  return (
    <div className="max-h-56 overflow-y-auto rounded-lg border">
      <Table label="Tags" whenNarrow="columns" headings={['Field', ...FIELD_TAGS]}>
        {data?.fields.map(({ path, tags: shown }, index) => (
          <tr key={index} className="*:py-1.5!">
            <td className="font-mono text-xs wrap-anywhere">{path}</td>
            {FIELD_TAGS.map((tag) => {
              const isInText = shown.includes(tag) && !published.get(path)?.includes(tag)
              return (
                <td key={tag}>
                  <input
                    type="checkbox"
                    aria-label={`Tag ${path} ${tag}`}
                    title={isInText ? "The schema's text says so." : undefined}
                    className="accent-accent-solid size-4"
                    disabled={isInText}
                    checked={isInText || !!chosen.get(path)?.includes(tag)}
                    onChange={({ target }) => toggle(path, tag, target.checked)}
                  />
                </td>
              )
            })}
          </tr>
        ))}
      </Table>
    </div>
  )
}

interface DetailsFormProps {
  subject: Published
  /** The subject itself, or an event's schema. */
  schema?: Published<Schema>
}

export function DetailsForm({ subject: { resource, digest }, schema }: DetailsFormProps): ReactNode {
  const { data: teams } = useApi('GET /teams', {})
  const { answers, change, bind, forget } = useAnswers(`details.${digest}.${schema?.digest}`, {
    description: resource.description ?? '',
    owner: resource.owner ?? '',
    tags: schema?.resource.tags ?? {},
  })

  const tags = Object.keys(answers.tags).length > 0 ? answers.tags : undefined
  const described = { ...resource, description: answers.description || undefined, owner: answers.owner || undefined }
  const isSubject = (other: Named): boolean => keyOf(other) === keyOf(resource)
  const edits = [
    { resource: described.kind === 'Schema' ? { ...described, tags } : described, base: digest },
    ...(schema && !isSubject(schema.resource) ? [{ resource: { ...schema.resource, tags }, base: schema.digest }] : []),
  ]
  const [settled, isSettled] = useSettled(edits)
  const { data: assessment } = useApi('POST /checks', { edits: settled })
  const findings = introducedOf(assessment?.findings)

  return (
    <div className="space-y-4">
      <Field label="What it is" hint="Markdown works.">
        <Textarea rows={4} {...bind('description')} />
      </Field>
      {resource.kind !== 'Team' && (
        <Field label="Owner">
          <NameSelect none="No team" names={teams?.teams.map(({ name }) => name) ?? []} {...bind('owner')} />
        </Field>
      )}
      {schema && (
        <TagGrid schema={schema.resource} tags={answers.tags} onChange={(changed) => change({ tags: changed })} />
      )}
      {findings.length > 0 && (
        <div className="rounded-lg border">
          <FindingList findings={findings} />
        </div>
      )}
      <div className="border-t pt-4">
        <SendForm
          to={{ onSent: forget }}
          edits={isSettled && assessment?.changes.length ? edits : undefined}
          suggestedTitle={`Update the details of ${titleOf(resource)}`}
        />
      </div>
    </div>
  )
}
