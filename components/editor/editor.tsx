'use client'

import { GitPullRequest, WandSparkles } from 'lucide-react'
import { Tabs } from 'radix-ui'
import { type ReactNode, useEffect, useState } from 'react'
import { Button } from '@/components/ui/button'
import { DialogButton } from '@/components/ui/dialog-button'
import { applyEdits } from '@/lib/formats/text-lines'
import type { TextRange } from '@/lib/model/finding'
import { CheckPanel } from './check-panel'
import { Checker } from './checker'
import { CodePane } from './code-pane'
import { type DocumentId, type EditorFinding, type Subject, textsOf } from './documents'
import { EditorHeader } from './editor-header'
import { SendForm } from './send-form'
import { suggestTitle } from './suggest-title'
import { TabList } from './tab-list'
import { useChecks } from './use-checks'
import { useEditDraft } from './use-edit-draft'
import { verdictOf } from './verdict'
import { VerdictBanner } from './verdict-banner'

export function Editor({
  subject,
  draftName,
  maySend,
}: {
  subject: Subject
  draftName: string
  maySend: boolean
}): ReactNode {
  const [checker] = useState(() => new Checker())
  useEffect(() => () => checker.stop(), [checker])
  const draft = useEditDraft(draftName, subject)
  const checks = useChecks(checker, subject, draft)
  const { texts } = draft
  const [{ id, caret }, show] = useState<{ id: DocumentId; caret?: Partial<TextRange> }>({
    id: subject.kind === 'Schema' ? 'text' : 'yaml',
  })
  const original = subject.published && textsOf(subject.published)[id]
  const proposal = subject.proposal && { id: subject.proposal.id, revision: draft.origin.revision ?? 1 }
  const resource = checks.local?.resources?.[0]

  const actionsFor = (finding: EditorFinding): ReactNode =>
    finding.quickFixes?.map(({ title, edits }) => (
      <Button
        key={title}
        isSmall
        onClick={() => {
          if (!checks.isCurrent || !finding.document) return
          draft.change({ [finding.document]: applyEdits(texts[finding.document] ?? '', edits) })
          show({ id: finding.document, caret: { ...finding } })
        }}
      >
        <WandSparkles />
        {title}
      </Button>
    ))

  return (
    <div className="flex flex-col lg:h-dvh">
      <EditorHeader subject={subject}>
        <DialogButton
          tone="primary"
          disabled={!maySend || !checks.edits || !checks.isChanged}
          label={
            <>
              <GitPullRequest />
              Open proposal
            </>
          }
          title="Open a proposal"
          description="Nothing is published until it is approved."
        >
          {(close) => (
            <SendForm
              to={{ proposal, onSent: draft.discard }}
              edits={checks.isCurrent ? checks.edits : undefined}
              suggestedTitle={resource ? suggestTitle(resource, !subject.published, checks) : ''}
              onCancel={close}
            />
          )}
        </DialogButton>
      </EditorHeader>
      <div className="grid min-h-0 flex-1 grid-cols-1 lg:grid-cols-[minmax(0,1fr)_24rem]">
        <Tabs.Root
          value={id}
          onValueChange={(value) => show({ id: value as DocumentId })}
          className="flex min-h-[60dvh] flex-col"
        >
          <TabList
            label="Documents"
            tabs={[
              ...(texts.text === undefined ? [] : [{ value: 'text', label: 'Schema' }]),
              { value: 'yaml', label: 'Settings' },
            ]}
          />
          <Tabs.Content value={id} tabIndex={-1} className="relative flex-1">
            <CodePane
              id={id}
              label="Your draft"
              isSideBySide
              text={texts[id] ?? ''}
              format={id === 'text' ? (checks.history?.source.format ?? 'avro') : 'yaml'}
              original={original === undefined ? undefined : { label: 'Published', text: original }}
              findings={checks.isCurrent ? checks.findings : undefined}
              caret={caret}
              onChange={(text) => draft.change({ [id]: text })}
            />
          </Tabs.Content>
        </Tabs.Root>
        <aside className="overflow-y-auto border-l">
          <VerdictBanner verdict={verdictOf(checks)} isBusy={checks.isAsking} />
          <CheckPanel checks={checks} actionsFor={actionsFor}>
            {null}
          </CheckPanel>
        </aside>
      </div>
    </div>
  )
}
