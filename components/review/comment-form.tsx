'use client'

import type { ReactNode } from 'react'
import { Button } from '@/components/ui/button'
import { ErrorNote } from '@/components/ui/callout'
import { Form, Textarea } from '@/components/ui/form'
import { useAction } from '@/lib/client/hooks'
import { useDraft } from '@/lib/client/use-draft'
import type { Anchor } from './proposal'

interface CommentFormProps {
  proposalId: number
  threadId?: number
  anchor?: Anchor
  /** Given where the form was opened by a click, and can be closed again. */
  onClose?(): void
}

export function CommentForm({ proposalId: id, threadId, anchor, onClose }: CommentFormProps): ReactNode {
  const place = threadId ?? (anchor ? [anchor.key, anchor.part, anchor.side, anchor.line].join(':') : 'new')
  const [draft, setDraft] = useDraft('comment', `${id}.${place}`)
  const send = useAction('POST /proposals/:id/comments', () => {
    setDraft(null)
    onClose?.()
  })
  return (
    <Form className="space-y-2 font-sans" onSubmit={() => send.mutate({ id, threadId, anchor, body: draft ?? '' })}>
      <Textarea
        aria-label={threadId ? 'Reply' : anchor ? 'Comment on this line' : 'Comment'}
        placeholder="Write a comment. Markdown works."
        autoFocus={!!onClose}
        value={draft ?? ''}
        onChange={(event) => setDraft(event.target.value || null)}
        onKeyDown={(event) =>
          event.key === 'Enter' && (event.metaKey || event.ctrlKey) && event.currentTarget.form?.requestSubmit()
        }
      />
      <ErrorNote error={send.error} />
      <div className="flex justify-end gap-2">
        {onClose && (
          <Button tone="ghost" onClick={onClose}>
            Cancel
          </Button>
        )}
        <Button type="submit" disabled={!draft?.trim()} isBusy={send.isPending}>
          {threadId ? 'Send reply' : anchor ? 'Start thread' : 'Comment'}
        </Button>
      </div>
    </Form>
  )
}
