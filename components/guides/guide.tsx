'use client'

import { keepPreviousData } from '@tanstack/react-query'
import type { ReactNode } from 'react'
import { FindingList } from '@/components/findings/finding-list'
import { introducedOf } from '@/components/findings/introduced'
import { SendForm } from '@/components/review/send-form'
import { Callout, ErrorNote } from '@/components/ui/callout'
import { DialogButton } from '@/components/ui/dialog-button'
import { Nothing, Panel } from '@/components/ui/panel'
import { Skeleton } from '@/components/ui/skeleton'
import type { Input } from '@/lib/client/api-client'
import { useApi } from '@/lib/client/hooks'
import { useSettled } from '@/lib/client/use-settled'
import { isBlocking } from '@/lib/model/finding'
import { allOf, counted } from '@/lib/model/prose'
import type { Assessment } from '@/lib/review/assess'
import { signOffLabel } from '@/lib/review/requirements'

type GuideRoute = `POST /drafts/${'event' | 'consumer' | 'assignment'}`

const MOST_CHANGES = 12

interface GuideProps<Route extends GuideRoute> {
  route: Route
  input: Input<Route>
  /** The labels of the answers that are still missing. */
  missing: string[]
  title: string
  maySend: boolean
  onSent(): void
  children: ReactNode
}

function Outcome({ assessment: { changes, findings, signOffs } }: { assessment: Assessment }): ReactNode {
  const introduced = introducedOf(findings)
  const blocking = introduced.filter(isBlocking).length
  if (changes.length === 0) return <Nothing>This would change nothing.</Nothing>
  return (
    <div className="divide-y text-sm">
      <div className="p-3">
        <Callout tone={blocking > 0 ? 'warn' : 'good'}>
          {blocking > 0 ? `${counted(blocking, 'finding')} would block it.` : 'It meets every rule.'}
        </Callout>
      </div>
      {introduced.length > 0 && <FindingList findings={introduced} />}
      <ul
        aria-label="Changes"
        tabIndex={0}
        className="max-h-[45dvh] space-y-2 overflow-y-auto px-4 py-3 wrap-anywhere -outline-offset-2"
      >
        {changes.slice(0, MOST_CHANGES).map(({ key, summary }) => (
          <li key={key}>{summary}</li>
        ))}
        {changes.length > MOST_CHANGES && (
          <li className="text-muted">And {counted(changes.length - MOST_CHANGES, 'more change')}.</li>
        )}
      </ul>
      <p className="text-muted px-4 py-3">
        {signOffs.length > 0 ? `Needs: ${signOffs.map(signOffLabel).join(', ')}.` : 'It needs no review.'}
      </p>
    </div>
  )
}

/** A form, and beside it the proposal that its answers make, checked as they are typed. */
export function Guide<Route extends GuideRoute>({
  route,
  input,
  missing,
  title,
  maySend,
  onSent,
  children,
}: GuideProps<Route>): ReactNode {
  const [asked, isSettled] = useSettled(missing.length === 0 ? input : null)
  const { data, error, isPlaceholderData } = useApi<GuideRoute>(route, asked as Input<Route>, {
    enabled: asked !== null,
    placeholderData: keepPreviousData,
  })
  const edits = isSettled && asked && !isPlaceholderData && !error ? data?.edits : undefined

  const outcome = (): ReactNode => {
    if (missing.length > 0)
      return <Nothing>Fill in {allOf(missing)}, and it appears here, checked against the rules.</Nothing>
    if (error) return <ErrorNote error={error} />
    return data ? <Outcome assessment={data.assessment} /> : <Skeleton label="Checking the draft" />
  }
  return (
    <div className="grid grid-cols-[minmax(0,1fr)] items-start gap-6 lg:grid-cols-[minmax(0,1fr)_22rem]">
      <div className="space-y-5">{children}</div>
      <Panel title="The proposal" className="lg:sticky lg:top-6">
        {outcome()}
        <div className="bg-subtle border-t p-3">
          {maySend ? (
            <DialogButton
              tone="primary"
              className="w-full"
              disabled={!edits?.length}
              label="Open proposal"
              title="Open a proposal"
              description="You can still edit each part of it there."
            >
              <SendForm to={{ onSent }} edits={edits} suggestedTitle={title} />
            </DialogButton>
          ) : (
            <p className="text-muted text-sm">Sending it takes the role author. An admin can grant it.</p>
          )}
        </div>
      </Panel>
    </div>
  )
}

export function Step({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <Panel title={title}>
      <div className="grid gap-4 p-4 sm:grid-cols-2">{children}</div>
    </Panel>
  )
}

export function blanksIn(answers: Record<string, unknown>): string[] {
  return Object.keys(answers).filter((label) => !String(answers[label] ?? '').trim())
}
