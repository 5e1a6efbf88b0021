'use client'

import { GitCommitHorizontal, GitPullRequest } from 'lucide-react'
import { type ReactNode, useEffect, useState } from 'react'
import { useSend } from '@/components/review/send-form'
import { Button } from '@/components/ui/button'
import { ErrorNote } from '@/components/ui/callout'
import { ConfirmButton } from '@/components/ui/confirm-button'
import type { Schema } from '@/lib/model/kinds/schema'
import { Checker } from './checker'
import type { Place, Subject } from './documents'
import { DocumentsPane } from './documents-pane'
import { EditorHeader } from './editor-header'
import { useFindingActions } from './finding-actions'
import { Notices } from './notices'
import { NextVersionDialog, ProposeDialog, RemovalDialog } from './send-dialogs'
import { SidePanel } from './side-panel'
import { useChecks } from './use-checks'
import { useEditDraft } from './use-edit-draft'

/** A schema stands for moving it to a new channel version. */
type Sending = 'propose' | 'remove' | Schema

interface EditorProps {
  subject: Subject
  draftName: string
  maySend: boolean
}

export function Editor({ subject, draftName, maySend }: EditorProps): ReactNode {
  const { kind, name, published, proposal } = subject
  const [checker] = useState(() => new Checker())
  useEffect(() => () => checker.stop(), [checker])
  const draft = useEditDraft(draftName, subject)
  const checks = useChecks(checker, subject, draft)
  // A new schema begins with its name, which is among its settings.
  const [place, show] = useState<Place>({ document: kind === 'Schema' && name !== undefined ? 'text' : 'yaml' })

  const [sending, setSending] = useState<Sending>()

  const to = {
    proposal: proposal && { id: proposal.id, revision: draft.origin.revision ?? proposal.revision },
    onSent: draft.discard,
  }
  const dialog = { to, onClose: () => setSending(undefined) }
  const revise = useSend(to)
  const actionsFor = useFindingActions({
    subject,
    draft,
    checks,
    show,
    onMove: maySend ? setSending : undefined,
  })

  const resource = checks.isCurrent ? checks.local?.resources?.[0] : undefined
  const { edits } = checks
  const mustMerge = draft.isOvertaken && subject.proposed !== undefined
  const cannotSend = !maySend || mustMerge || !edits || !checks.isChanged

  return (
    <div className="flex flex-col lg:h-dvh">
      <EditorHeader subject={subject}>
        {maySend && published && !draft.isEdited && (
          <Button tone="ghost" onClick={() => setSending('remove')}>
            Propose removing it
          </Button>
        )}
        {draft.isEdited && (
          <ConfirmButton
            label="Discard draft"
            title="Discard this draft?"
            description="What you have typed here and not sent is dropped."
            confirm="Discard"
            onConfirm={async () => draft.discard()}
          />
        )}
        {proposal ? (
          <Button
            tone="primary"
            disabled={cannotSend || !checks.isCurrent}
            isBusy={revise.isPending || revise.isSuccess}
            onClick={() => edits && revise.mutate({ edits })}
          >
            <GitCommitHorizontal />
            Save revision
          </Button>
        ) : (
          <Button tone="primary" disabled={cannotSend} onClick={() => setSending('propose')}>
            <GitPullRequest />
            Open proposal
          </Button>
        )}
      </EditorHeader>
      <Notices
        subject={subject}
        draft={draft}
        checker={checker}
        mine={resource}
        maySend={maySend}
        onMerged={revise.reset}
      >
        {!mustMerge && <ErrorNote error={revise.error} />}
      </Notices>
      <div className="grid min-h-0 flex-1 grid-cols-1 lg:grid-cols-[minmax(0,1fr)_24rem] lg:grid-rows-1 2xl:grid-cols-[minmax(0,1fr)_28rem]">
        <DocumentsPane subject={subject} draft={draft} checks={checks} checker={checker} place={place} show={show} />
        <SidePanel checks={checks} checker={checker} text={draft.texts.text} actionsFor={actionsFor} show={show} />
      </div>

      {sending === 'propose' && <ProposeDialog {...dialog} checks={checks} isNew={!published} />}
      {typeof sending === 'object' && <NextVersionDialog {...dialog} schema={sending} />}
      {sending === 'remove' && published && (
        <RemovalDialog {...dialog} resource={published.resource} base={published.digest} />
      )}
    </div>
  )
}
