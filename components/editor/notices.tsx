'use client'

import { useMutation } from '@tanstack/react-query'
import type { ReactNode } from 'react'
import { titleOf } from '@/components/catalog/resource-name'
import { Button } from '@/components/ui/button'
import { Callout, ErrorNote } from '@/components/ui/callout'
import { counted } from '@/lib/model/prose'
import type { Resource } from '@/lib/model/resource'
import type { Checker } from './checker'
import type { Subject } from './documents'
import type { EditDraft } from './use-edit-draft'

interface NoticesProps {
  subject: Subject
  draft: EditDraft
  checker: Checker
  /** The draft, while it can be read. */
  mine?: Resource
  maySend: boolean
  onMerged(): void
  children: ReactNode
}

/** What has happened around a draft that its author should know before sending it. */
export function Notices({ subject, draft, checker, mine, maySend, onMerged, children }: NoticesProps): ReactNode {
  const { proposed, published, closedProposal } = subject
  const theirs = (proposed ?? published)?.resource
  const merge = useMutation({
    mutationFn: (sides: { mine: Resource; theirs: Resource }) =>
      checker.run('mergeDraft', { ...sides, origin: draft.origin.resource }),
    onSuccess({ texts }) {
      draft.catchUp(texts)
      onMerged()
    },
  })
  const conflicts = merge.data?.conflicts

  return (
    <div className="max-h-[40dvh] shrink-0 space-y-2 overflow-y-auto border-b p-3 empty:hidden">
      {children}
      {!maySend && (
        <Callout tone="neutral">You can try edits here. To propose them, ask an admin for the author role.</Callout>
      )}
      {closedProposal !== undefined && (
        <Callout tone="warn">Proposal #{closedProposal} is no longer open, so this edit goes into a new one.</Callout>
      )}
      {draft.isOvertaken && theirs && (
        <Callout
          tone="warn"
          action={
            <Button isSmall disabled={!mine} onClick={() => mine && merge.mutate({ mine, theirs })}>
              Merge their change
            </Button>
          }
        >
          Someone changed {titleOf(theirs)} {proposed ? 'in this proposal' : 'in the catalog'} after you began. Your
          draft is kept, and is shown beside theirs.{!mine && ' Mend its YAML before merging.'}
        </Callout>
      )}
      <ErrorNote error={merge.error} />
      {conflicts && !draft.isOvertaken && (
        <Callout
          tone={conflicts.length > 0 ? 'warn' : 'good'}
          action={
            <Button isSmall onClick={merge.reset}>
              Dismiss
            </Button>
          }
        >
          Their change is merged into your draft.
          {conflicts.length > 0 &&
            ` In ${counted(conflicts.length, 'place')} you both wrote, and yours was kept. They had:`}
          {conflicts.map(({ id, pointer, published: lines }) => (
            <pre key={id} className="mt-1.5 font-mono text-xs/5 whitespace-pre-wrap">
              {pointer !== '/text' && `${pointer}: `}
              {lines || '(nothing)'}
            </pre>
          ))}
        </Callout>
      )}
    </div>
  )
}
