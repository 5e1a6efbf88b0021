'use client'

import { Check, Reply } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import { ResourceName } from '@/components/catalog/resource-name'
import { Avatar } from '@/components/ui/avatar'
import { Badge } from '@/components/ui/badge'
import { Button } from '@/components/ui/button'
import { ErrorNote } from '@/components/ui/callout'
import { CodeLine } from '@/components/ui/code'
import { ConfirmButton } from '@/components/ui/confirm-button'
import { Markdown } from '@/components/ui/markdown'
import { Time } from '@/components/ui/time'
import { api, useAction } from '@/lib/client/hooks'
import { splitKey } from '@/lib/model/keys'
import { CommentForm } from './comment-form'
import { type Comment, nameIn, type Proposal } from './proposal'

function CommentView({ proposal, comment }: { proposal: Proposal; comment: Comment }): ReactNode {
  const name = nameIn(proposal, comment.by)
  return (
    <div className="flex gap-2.5 px-3 pt-3">
      <Avatar name={name} />
      <div className="min-w-0 flex-1">
        <div className="text-muted flex min-h-6 flex-wrap items-center gap-x-2">
          <span className="text-ink font-medium">{name}</span>
          <Time at={comment.at} />
          {comment.mayErase && (
            <ConfirmButton
              tone="ghost"
              isSmall
              className="-my-1 ml-auto"
              label="Erase"
              title="Erase this comment?"
              description="Its text is gone for good. The ledger keeps only its digest."
              confirm="Erase comment"
              onConfirm={() => api('DELETE /comments/:id', { id: comment.id })}
            />
          )}
        </div>
        {comment.body ? (
          <Markdown text={comment.body} />
        ) : (
          <p className="text-muted italic">This comment was erased.</p>
        )}
      </div>
    </div>
  )
}

export function Thread({
  proposal,
  first,
  showsLine,
}: {
  proposal: Proposal
  first: Comment
  showsLine?: boolean
}): ReactNode {
  const [isReplying, setReplying] = useState(false)
  const resolve = useAction('PATCH /comments/:id')
  const { anchor, resolved } = first
  return (
    <article
      aria-label={`Thread by ${nameIn(proposal, first.by)}`}
      className="bg-raised overflow-hidden rounded-lg border font-sans text-sm"
    >
      {showsLine && anchor && (
        <div className="bg-subtle space-y-1 border-b px-3 py-2 text-xs wrap-anywhere">
          <p className="text-muted">
            <ResourceName of={splitKey(anchor.key)} />, line {anchor.line}
            {first.revision < proposal.revision && ` of revision ${first.revision}`}
          </p>
          <p className="font-mono">
            <CodeLine text={anchor.excerpt.trim()} />
          </p>
        </div>
      )}
      {proposal.comments
        .filter(({ id, threadId }) => (threadId ?? id) === first.id)
        .map((comment) => (
          <CommentView key={comment.id} proposal={proposal} comment={comment} />
        ))}
      <div className="space-y-2 p-2 pl-9">
        {isReplying ? (
          <CommentForm proposalId={proposal.id} threadId={first.id} onClose={() => setReplying(false)} />
        ) : (
          <div className="flex items-center gap-1">
            {proposal.me.mayComment && (
              <Button tone="ghost" isSmall onClick={() => setReplying(true)}>
                <Reply />
                Reply
              </Button>
            )}
            {proposal.me.mayComment && anchor && (
              <Button tone="ghost" isSmall onClick={() => resolve.mutate({ id: first.id, resolved: !resolved })}>
                {!resolved && <Check />}
                {resolved ? 'Reopen' : 'Resolve'}
              </Button>
            )}
            {resolved && <Badge tone="good">Resolved</Badge>}
          </div>
        )}
        <ErrorNote error={resolve.error} />
      </div>
    </article>
  )
}
