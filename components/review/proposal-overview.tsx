'use client'

import type { ReactNode } from 'react'
import { ResourceLink } from '@/components/catalog/resource-link'
import { FindingList } from '@/components/findings/finding-list'
import { introducedOf } from '@/components/findings/introduced'
import { WaiverButton } from '@/components/findings/waiver-form'
import { ProposalLive } from '@/components/live/proposal-live'
import { ButtonLink } from '@/components/ui/button'
import { Markdown } from '@/components/ui/markdown'
import { Nothing, Panel } from '@/components/ui/panel'
import { type Finding, isBlocking } from '@/lib/model/finding'
import { editPath, withQuery } from '@/lib/model/page-paths'
import { counted } from '@/lib/model/prose'
import { ChangeSummary } from './change-summary'
import { NextVersionButton } from './next-version-button'
import type { Proposal } from './proposal'
import { Timeline } from './timeline'

const MOST_CHANGES = 30

export function ProposalOverview({ proposal }: { proposal: Proposal }): ReactNode {
  const { id, revision, description, assessment, me } = proposal
  const { changes, findings, newlyFailing, consumers } = assessment
  const schemasFirst = changes.toSorted((first, second) => Number(!!second.evolution) - Number(!!first.evolution))
  const introduced = introducedOf(findings)

  const actionsFor = (finding: Finding): ReactNode => {
    const { resource, rule, clearedBy } = finding
    if (!me.mayRevise || !resource || !isBlocking(finding) || clearedBy) return undefined
    const breaks =
      resource.startsWith('Schema/') && ['evolution/compatible', 'evolution/rename-or-retype'].includes(rule)
    return (
      <>
        <ButtonLink isSmall href={withQuery(editPath(resource), { proposal: id })}>
          Fix in the editor
        </ButtonLink>
        {breaks && <NextVersionButton proposal={proposal} schemaKey={resource} />}
        <WaiverButton finding={finding} proposal={{ id, revision }} />
      </>
    )
  }

  return (
    <div className="space-y-5">
      {description && <Markdown text={description} />}
      {introduced.length > 0 && (
        <Panel title="Findings" count={introduced.length}>
          <FindingList findings={introduced} showsResource={changes.length > 1} actionsFor={actionsFor} />
        </Panel>
      )}
      <Panel title="What changes" count={changes.length}>
        <div className="divide-y-4">
          {schemasFirst.slice(0, MOST_CHANGES).map((change) => (
            <ChangeSummary key={change.key} change={change} />
          ))}
          {changes.length > MOST_CHANGES && (
            <Nothing>The text diff has {counted(changes.length - MOST_CHANGES, 'more resource')}.</Nothing>
          )}
          {changes.length === 0 && <Nothing>Nothing: the catalog already says all of this.</Nothing>}
        </div>
      </Panel>
      <ProposalLive id={id} revision={revision} />
      {newlyFailing && (
        <Panel title="Would newly fail under this policy" count={newlyFailing.length}>
          {newlyFailing.length > 0 ? (
            <FindingList findings={newlyFailing} showsResource />
          ) : (
            <Nothing>Nothing in the catalog.</Nothing>
          )}
        </Panel>
      )}
      {consumers.length > 0 && (
        <Panel title="Consumers, who are told when it is published" count={consumers.length}>
          <div className="grid gap-x-4 gap-y-1.5 px-4 py-3 text-sm sm:grid-cols-2">
            {consumers.map(({ service, team }) => (
              <ResourceLink key={service} to={`Service/${service}`} note={team} />
            ))}
          </div>
        </Panel>
      )}
      <Timeline proposal={proposal} />
    </div>
  )
}
