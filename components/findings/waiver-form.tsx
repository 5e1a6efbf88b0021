'use client'

import { useRouter } from 'next/navigation'
import { type ReactNode, useState } from 'react'
import { DialogButton } from '@/components/ui/dialog-button'
import { DialogEnd } from '@/components/ui/dialog-end'
import { Field, Form, Input, Textarea } from '@/components/ui/form'
import { api, useApi, useChange } from '@/lib/client/hooks'
import { dayOf } from '@/lib/model/day'
import { toMilliseconds } from '@/lib/model/duration'
import type { Finding } from '@/lib/model/finding'
import { type ResourceKey, splitKey } from '@/lib/model/keys'

interface WaiverProps {
  finding: Finding & { resource: ResourceKey }
  /** The proposal that the waiver joins. With none, it opens its own. */
  proposal?: { id: number; revision: number }
}

function WaiverForm({
  finding: { rule, resource, about },
  proposal,
  onDone,
}: WaiverProps & { onDone(): void }): ReactNode {
  const router = useRouter()
  const [[today, suggested]] = useState(() =>
    [0, toMilliseconds('30d')].map((ahead) => dayOf(new Date(Date.now() + ahead))),
  )
  const ask = useChange(async ({ reason, expires }: { reason: string; expires: string }) => {
    const { resource: waiver } = await api('POST /drafts/waiver', {
      rule,
      resource,
      about,
      reason,
      expires,
      proposal: proposal?.id,
    })
    const edits = [{ resource: waiver }]
    if (proposal) return void (await api('POST /proposals/:id/revisions', { ...proposal, edits }))
    const { id } = await api('POST /proposals', {
      title: `Waive ${rule} on ${splitKey(resource).name}`.slice(0, 200),
      edits,
    })
    router.push(`/proposals/${id}`)
  }, onDone)

  return (
    <Form onSubmit={({ text }) => ask.mutate({ reason: text('reason'), expires: text('expires') })}>
      <Field label="Reason">
        <Textarea name="reason" required />
      </Field>
      <Field label="Last day">
        <Input name="expires" type="date" required min={today} defaultValue={suggested} />
      </Field>
      <DialogEnd label={proposal ? 'Add to this proposal' : 'Open a proposal'} call={ask} />
    </Form>
  )
}

/** Shown only where a waiver could help: on a finding that blocks or is baseline, under a rule that is not fixed. */
export function WaiverButton({ finding, proposal }: Omit<WaiverProps, 'finding'> & { finding: Finding }): ReactNode {
  const { resource, severity, status } = finding
  const isWaivable = severity === 'error' || (status === 'baseline' && !proposal)
  const { data } = useApi('GET /rules', {}, { staleTime: Infinity, enabled: isWaivable })
  if (!resource || !isWaivable || data?.rules.find(({ id }) => id === finding.rule)?.fixed !== false) return null
  return (
    <DialogButton
      isSmall
      label="Ask for a waiver"
      title={`Waive ${finding.rule}`}
      description="A waiver excuses this one finding until its last day. The resource's owner has to approve it."
    >
      {(close) => <WaiverForm finding={{ ...finding, resource }} proposal={proposal} onDone={close} />}
    </DialogButton>
  )
}
