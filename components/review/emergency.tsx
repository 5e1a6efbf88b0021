'use client'

import { Siren } from 'lucide-react'
import type { ReactNode } from 'react'
import { Button } from '@/components/ui/button'
import { Callout, ErrorNote } from '@/components/ui/callout'
import { DialogButton } from '@/components/ui/dialog-button'
import { DialogEnd } from '@/components/ui/dialog-end'
import { Field, Form, Textarea } from '@/components/ui/form'
import { useAction } from '@/lib/client/hooks'
import { nameIn, type Proposal } from './proposal'

export function RequestEmergencyButton({ proposal: { id, revision } }: { proposal: Proposal }): ReactNode {
  const request = useAction('POST /proposals/:id/emergency')
  return (
    <DialogButton
      tone="ghost"
      isSmall
      icon={Siren}
      label="Emergency"
      title="Ask for an emergency publish"
      description="A second approver or admin has to confirm. It stands in for missing votes, never for a finding or a protected field. The owners are alerted, and review it afterwards."
    >
      <Form onSubmit={({ text }) => request.mutate({ id, revision, reason: text('reason') })}>
        <Field label="Why can it not wait?">
          <Textarea name="reason" required minLength={10} />
        </Field>
        <DialogEnd tone="danger" label="Ask a second person" call={request} />
      </Form>
    </DialogButton>
  )
}

export function EmergencyBanner({ proposal }: { proposal: Proposal }): ReactNode {
  const { id, revision, emergency, me } = proposal
  const confirm = useAction('POST /proposals/:id/emergency/confirm')
  const review = useAction('POST /proposals/:id/emergency/review')
  if (!emergency) return null
  const { requestedBy, confirmedBy, reviewedBy, reason } = emergency
  const state = !confirmedBy
    ? `${nameIn(proposal, requestedBy)} asks to publish this as an emergency, and a second person has to confirm.`
    : `${nameIn(proposal, requestedBy)} and ${nameIn(proposal, confirmedBy)} published this as an emergency. ${reviewedBy ? `${nameIn(proposal, reviewedBy)} has reviewed it.` : 'Its owners have yet to review it.'}`

  const action = me.mayConfirmEmergency ? (
    <Button tone="danger" isBusy={confirm.isPending} onClick={() => confirm.mutate({ id, revision })}>
      Confirm and publish
    </Button>
  ) : (
    me.mayReviewEmergency && (
      <DialogButton
        label="Review it"
        title="Review the emergency publish"
        description="If the change has to be undone, open a proposal for that too."
      >
        <Form onSubmit={({ text }) => review.mutate({ id, comment: text('comment') })}>
          <Field label="What did you find?">
            <Textarea name="comment" required />
          </Field>
          <DialogEnd label="Close the review" call={review} />
        </Form>
      </DialogButton>
    )
  )
  return (
    <>
      <Callout tone={reviewedBy ? 'neutral' : 'warn'} action={action}>
        <span className="font-medium">{state}</span>
        {`\n${reason}`}
      </Callout>
      <ErrorNote error={confirm.error} />
    </>
  )
}
