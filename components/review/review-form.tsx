'use client'

import { Check } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import { Button } from '@/components/ui/button'
import { ErrorNote } from '@/components/ui/callout'
import { Choice, Textarea } from '@/components/ui/form'
import { api, useChange } from '@/lib/client/hooks'
import { useDraft } from '@/lib/client/use-draft'
import type { Proposal } from './proposal'

type Decision = 'approve' | 'approve-and-publish' | 'request-changes'

const MOST_QUESTIONS = 3

export function ReviewForm({ proposal }: { proposal: Proposal }): ReactNode {
  const { id, revision, requirements, assessment, me } = proposal
  const [comment, setComment] = useDraft('review', String(id))
  const [ticked, setTicked] = useState<string[]>([])
  const decide = useChange(async (decision: Decision) => {
    const verdict = decision === 'request-changes' ? decision : 'approve'
    const fields =
      verdict === 'approve'
        ? [
            ...requirements.filter(({ signedBy }) => signedBy.includes(me.id)).flatMap(({ field }) => field ?? []),
            ...ticked,
          ]
        : []
    await api('POST /proposals/:id/votes', { id, revision, verdict, fields, comment: comment ?? undefined })
    setComment(null)
    if (decision === 'approve-and-publish') await api('POST /proposals/:id/publish', { id, revision })
  })

  const mine = requirements.filter(({ waitingFor }) => waitingFor.includes(me.id))
  const isMetByMyVote = ({ id: needed, field, signedBy }: (typeof requirements)[number]): boolean =>
    mine.some((own) => own.id === needed) &&
    (!field || ticked.includes(field)) &&
    assessment.signOffs.some((signOff) => signOff.id === needed && signOff.count <= signedBy.length + 1)
  const latest = new Map(
    proposal.votes.filter((vote) => vote.revision === revision).map(({ by, verdict }) => [by, verdict]),
  )
  const isMyObjection = (needed: string): boolean =>
    needed === 'objections' && [...latest].every(([by, verdict]) => by === me.id || verdict === 'approve')
  const wouldBeReady = requirements.every(
    (requirement) => requirement.met || isMetByMyVote(requirement) || isMyObjection(requirement.id),
  )
  const mayApprove = me.vote !== 'approve' || mine.length > 0
  const button = (decision: Decision): object => ({
    disabled: decide.isPending && decide.variables !== decision,
    isBusy: decide.isPending && decide.variables === decision,
    onClick: () => decide.mutate(decision),
  })

  return (
    <div className="space-y-3">
      {mine.map(
        ({ field, reasons }) =>
          field && (
            <Choice
              key={field}
              checked={ticked.includes(field)}
              onChange={({ target }) =>
                setTicked(target.checked ? [...ticked, field] : ticked.filter((other) => other !== field))
              }
            >
              I sign this off: {reasons.join(' ')}
            </Choice>
          ),
      )}
      {mayApprove && assessment.questions.length > 0 && (
        <div className="text-muted space-y-1 text-xs wrap-anywhere">
          <p className="text-ink font-medium">By approving, you confirm:</p>
          {assessment.questions.slice(0, MOST_QUESTIONS).map(({ statement }) => (
            <p key={statement}>{statement}</p>
          ))}
          {assessment.questions.length > MOST_QUESTIONS && (
            <p>And the same of {assessment.questions.length - MOST_QUESTIONS} more.</p>
          )}
        </div>
      )}
      <Textarea
        rows={2}
        aria-label="Note with your review"
        placeholder="Add a note (optional)"
        value={comment ?? ''}
        onChange={(event) => setComment(event.target.value || null)}
      />
      <ErrorNote error={decide.error} />
      <div className="flex flex-wrap gap-2 *:grow">
        {mayApprove && wouldBeReady && (
          <Button tone="approve" className="w-full" {...button('approve-and-publish')}>
            <Check />
            Approve and publish
          </Button>
        )}
        {mayApprove && (
          <Button tone={wouldBeReady ? 'plain' : 'approve'} {...button('approve')}>
            Approve
          </Button>
        )}
        {me.vote !== 'request-changes' && (
          <Button tone="danger" {...button('request-changes')}>
            Request changes
          </Button>
        )}
      </div>
    </div>
  )
}
