'use client'

import type { ReactNode } from 'react'
import { KIND_LOOKS } from '@/components/catalog/kinds'
import { titleOf } from '@/components/catalog/resource-name'
import { FindingList } from '@/components/findings/finding-list'
import { introducedOf } from '@/components/findings/introduced'
import { type Destination, SendForm } from '@/components/review/send-form'
import { Callout } from '@/components/ui/callout'
import { Dialog } from '@/components/ui/dialog'
import { Panel } from '@/components/ui/panel'
import { Unanswered } from '@/components/ui/unanswered'
import { useApi } from '@/lib/client/hooks'
import { isBlocking } from '@/lib/model/finding'
import { keyOf, type Named } from '@/lib/model/keys'
import type { Schema } from '@/lib/model/kinds/schema'
import { counted } from '@/lib/model/prose'
import { suggestTitle } from './suggest-title'
import type { Checks } from './use-checks'

interface SendingProps {
  to: Destination
  onClose(): void
}

// The page refreshes after sending, which must not draft anything a second time.
const ONCE = { staleTime: 'static', gcTime: 0 } as const

export function ProposeDialog({
  checks,
  isNew,
  to,
  ...dialog
}: SendingProps & { checks: Checks; isNew: boolean }): ReactNode {
  const [resource, plan] = checks.local?.resources ?? []
  const blocking = checks.findings.filter(isBlocking)
  const refusal = blocking.find(({ rule }) => rule.startsWith('file/'))
  return (
    <Dialog
      {...dialog}
      title="Open a proposal"
      description="Those who have to sign are asked, and it is published when they have."
    >
      <SendForm
        to={to}
        edits={checks.isCurrent ? checks.edits : undefined}
        suggestedTitle={resource ? suggestTitle(resource, isNew, checks) : ''}
      >
        {plan && <Callout tone="neutral">The migration plan {plan.name} goes with it.</Callout>}
        {refusal && <Callout tone="bad">{refusal.message}</Callout>}
        {!refusal && blocking.length > 0 && (
          <Callout tone="warn">
            It cannot be published with its {counted(blocking.length, 'blocking finding')}, but it can be discussed.
          </Callout>
        )}
      </SendForm>
    </Dialog>
  )
}

export function NextVersionDialog({ schema, to, ...dialog }: SendingProps & { schema: Schema }): ReactNode {
  const query = useApi('POST /drafts/next-version', { schema }, ONCE)
  const resources = query.data?.resources
  const channel = resources?.find(({ kind }) => kind === 'Channel')
  return (
    <Dialog
      {...dialog}
      title="Move it to a new channel version"
      description={`${schema.name} stays as it is. Your draft is published under a new name, and consumers move when they are ready.`}
    >
      <SendForm
        to={to}
        edits={resources?.map((resource) => ({ resource, base: null }))}
        drop={[keyOf(schema)]}
        suggestedTitle={resources ? `Move to ${(channel ?? resources[0])?.name}` : ''}
      >
        <Unanswered query={query} label="Drafting the new version" />
        {resources && (
          <Panel title="What is added" count={resources.length}>
            <ul className="divide-y text-sm">
              {resources.map(({ kind, name }) => (
                <li key={keyOf({ kind, name })} className="flex justify-between gap-4 px-4 py-1.5">
                  <span className="wrap-anywhere">{name}</span>
                  <span className="text-muted shrink-0">{KIND_LOOKS[kind].label}</span>
                </li>
              ))}
            </ul>
          </Panel>
        )}
      </SendForm>
    </Dialog>
  )
}

export function RemovalDialog({
  resource,
  base,
  to,
  ...dialog
}: SendingProps & { resource: Named; base: string }): ReactNode {
  const title = `Remove ${titleOf(resource)}`
  const edits = [{ remove: keyOf(resource), base }]
  const query = useApi('POST /checks', { edits, proposal: to.proposal?.id }, ONCE)
  const findings = introducedOf(query.data?.findings)
  return (
    <Dialog
      {...dialog}
      title={title}
      description="It leaves the catalog once the proposal is approved. Its history stays."
    >
      <SendForm to={to} edits={edits} suggestedTitle={title}>
        <Unanswered query={query} label="Checking the removal" />
        {query.data && findings.length === 0 && <Callout tone="good">No rule stands in the way.</Callout>}
        {findings.length > 0 && (
          <Panel title="Findings" count={findings.length}>
            <div className="max-h-64 overflow-y-auto">
              <FindingList findings={findings} showsResource />
            </div>
          </Panel>
        )}
      </SendForm>
    </Dialog>
  )
}
