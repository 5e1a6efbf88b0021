'use client'

import type { ReactNode } from 'react'
import { ProposalStages } from '@/components/connections/proposal-stages'
import { Button } from '@/components/ui/button'
import { ErrorNote } from '@/components/ui/callout'
import { ConfirmButton } from '@/components/ui/confirm-button'
import { Panel } from '@/components/ui/panel'
import { api, useAction } from '@/lib/client/hooks'
import { Checklist } from './checklist'
import { RequestEmergencyButton } from './emergency'
import { isOpen, type Proposal } from './proposal'
import { RebaseButton } from './rebase-button'
import { ReviewForm } from './review-form'

export function DecisionPanel({ proposal }: { proposal: Proposal }): ReactNode {
  const { id, revision, status, me } = proposal
  const publish = useAction('POST /proposals/:id/publish')
  if (status === 'withdrawn') return null

  return (
    <div className="space-y-3">
      <Panel title={isOpen(proposal) ? 'Before it is published' : 'Published with'}>
        <Checklist proposal={proposal} />
        <div className="bg-subtle space-y-3 border-t p-4 empty:hidden">
          <ErrorNote error={publish.error} />
          {status === 'ready' && me.mayRevise && (
            <Button
              tone="approve"
              className="w-full"
              isBusy={publish.isPending}
              onClick={() => publish.mutate({ id, revision })}
            >
              Publish
            </Button>
          )}
          {status === 'out-of-date' && me.mayRevise && <RebaseButton proposal={proposal} />}
          {status !== 'out-of-date' && me.mayVote && <ReviewForm key={revision} proposal={proposal} />}
          {isOpen(proposal) && status !== 'ready' && me.isAuthor && (
            <p className="text-muted text-sm">You wrote this proposal, so someone else has to approve it.</p>
          )}
        </div>
      </Panel>
      <div className="flex justify-end gap-1 empty:hidden">
        {me.mayRequestEmergency && (status === 'in-review' || status === 'changes-requested') && (
          <RequestEmergencyButton proposal={proposal} />
        )}
        {me.mayWithdraw && (
          <ConfirmButton
            tone="ghost"
            isSmall
            label="Withdraw"
            title="Withdraw this proposal?"
            description="It is closed for good. Its changes and discussion stay readable."
            confirm="Withdraw proposal"
            onConfirm={() => api('POST /proposals/:id/withdraw', { id })}
          />
        )}
      </div>
      {/* Last, since it arrives late and must not move the buttons. */}
      <ProposalStages key={`${revision} ${status}`} proposal={proposal} />
    </div>
  )
}
