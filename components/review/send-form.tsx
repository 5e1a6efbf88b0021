'use client'

import { useRouter } from 'next/navigation'
import { type ReactNode, useState } from 'react'

import { DialogEnd } from '@/components/ui/dialog-end'
import { Field, Form, Input, Textarea } from '@/components/ui/form'
import type { Input as ApiInput } from '@/lib/client/api-client'
import { api, useChange } from '@/lib/client/hooks'
import type { ResourceKey } from '@/lib/model/keys'

const LONGEST_TITLE = 200

export type Edits = ApiInput<'POST /checks'>['edits']

/** Where a change goes: into a proposal, as the revision after the one that its author saw, or into a new one. */
export interface Destination {
  proposal?: { id: number; revision: number }
  onSent(): void
}

interface Change {
  edits: Edits
  /** What leaves the proposal. */
  drop?: ResourceKey[]
  title?: string
  description?: string
}

export function useSend({ proposal, onSent }: Destination): ReturnType<typeof useChange<Change, number>> {
  const router = useRouter()
  return useChange(
    async ({ edits, drop, title = '', description }: Change) => {
      if (!proposal) return (await api('POST /proposals', { title, description: description || undefined, edits })).id
      await api('POST /proposals/:id/revisions', { ...proposal, edits, drop })
      return proposal.id
    },
    (id) => {
      onSent()
      router.push(`/proposals/${id}`)
    },
  )
}

interface SendFormProps extends Pick<Change, 'drop'> {
  to: Destination
  /** Absent while they are being worked out. */
  edits?: Edits
  suggestedTitle: string

  children?: ReactNode
}

export function SendForm({ to, edits, drop, suggestedTitle, children }: SendFormProps): ReactNode {
  const [title, setTitle] = useState<string>()
  const send = useSend(to)
  return (
    <Form
      onSubmit={({ text }) => {
        setTitle(text('title'))
        if (edits) send.mutate({ edits, drop, title: text('title'), description: text('description') })
      }}
    >
      {!to.proposal && (
        <>
          <Field label="Title">
            <Input
              name="title"
              required
              maxLength={LONGEST_TITLE}
              value={title ?? suggestedTitle.slice(0, LONGEST_TITLE)}
              onChange={({ target }) => setTitle(target.value)}
            />
          </Field>
          <Field label="Description" hint="Why it is needed, for those who approve it. Markdown works.">
            <Textarea name="description" rows={4} />
          </Field>
        </>
      )}
      {children}
      <DialogEnd
        label={to.proposal ? 'Save revision' : 'Create proposal'}
        call={{ error: send.error, isPending: send.isPending || send.isSuccess }}
        disabled={!edits}
      />
    </Form>
  )
}
