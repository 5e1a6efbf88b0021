'use client'

import { ExternalLink, GitBranch, GitPullRequest } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import { ResourceLink } from '@/components/catalog/resource-link'
import { Button } from '@/components/ui/button'
import { Callout } from '@/components/ui/callout'
import { Link } from '@/components/ui/link'
import { Page } from '@/components/ui/page'
import { Tabs } from '@/components/ui/tabs'
import { Time } from '@/components/ui/time'
import { useApi } from '@/lib/client/hooks'
import { withQuery } from '@/lib/model/page-paths'
import { DecisionPanel } from './decision-panel'
import { EmergencyBanner } from './emergency'
import { isOpen, nameIn, type Proposal } from './proposal'
import { ProposalFiles } from './proposal-files'
import { ProposalOverview } from './proposal-overview'
import { StatusBadge } from './status-badge'

const POLL_MILLISECONDS = 10_000
const MOST_LINKS = 5

/** The registry API finds its own proposals again by a digest, which names no branch in git. */
const REGISTRY_CALL = /^registry\/[\da-f]{16}$/

function Byline({ proposal }: { proposal: Proposal }): ReactNode {
  const { status, openedBy, openedAt, revision, branch, link, authorEmails } = proposal
  return (
    <div className="flex flex-wrap items-center gap-x-3 gap-y-1 text-sm">
      <StatusBadge status={status} />
      <span>
        <span className="text-ink font-medium">{nameIn(proposal, openedBy)}</span> opened it <Time at={openedAt} /> ·
        revision {revision}
        {authorEmails.length > 0 && ` · commits by ${authorEmails.join(', ')}`}
      </span>
      {branch && !REGISTRY_CALL.test(branch) && (
        <span className="flex items-center gap-1 font-mono text-xs wrap-anywhere">
          <GitBranch className="size-3.5" />
          {branch}
        </span>
      )}
      {link && (
        <a href={link} rel="noreferrer" className="text-accent flex items-center gap-1 hover:underline">
          Pull request
          <ExternalLink className="size-3.5" />
        </a>
      )}
    </div>
  )
}

export function ProposalPage({
  rendered,
  query,
}: {
  rendered: Proposal
  query: Record<string, string | undefined>
}): ReactNode {
  const { id } = rendered
  const { data: latest = rendered } = useApi(
    'GET /proposals/:id',
    { id },
    { initialData: rendered, gcTime: 0, staleTime: POLL_MILLISECONDS, refetchInterval: POLL_MILLISECONDS },
  )

  // Someone else's new revision never slides in under a reviewer: the page keeps what they were reading until they ask.
  const [proposal, show] = useState(latest)
  const isOvertaken =
    latest.me.mayVote && latest.revisions.some(({ number, by }) => number > proposal.revision && by !== latest.me.id)
  if (latest !== proposal && !isOvertaken) show(latest)

  const path = `/proposals/${id}`
  const isDiff = query.tab === 'diff'
  const { lastReviewed } = proposal.me
  return (
    <Page
      title={
        <>
          {proposal.title} <span className="text-muted font-normal">#{id}</span>
        </>
      }
      crumb={
        <>
          <GitPullRequest className="size-3.5" />
          <Link href="/proposals" className="hover:text-ink hover:underline">
            Proposals
          </Link>
        </>
      }
      lead={<Byline proposal={proposal} />}
    >
      {isOvertaken && (
        <Callout
          tone="warn"
          action={
            <Button isSmall onClick={() => show(latest)}>
              Show revision {latest.revision}
            </Button>
          }
        >
          This proposal was revised while you were reading it.
        </Callout>
      )}
      {isOpen(proposal) &&
        !isOvertaken &&
        !query.since &&
        lastReviewed !== undefined &&
        lastReviewed < proposal.revision &&
        !proposal.me.isAuthor && (
          <Callout
            tone="accent"
            action={
              <Link href={withQuery(path, { tab: 'diff', since: lastReviewed })} className="font-medium underline">
                See what changed
              </Link>
            }
          >
            It has been revised since your last review.
          </Callout>
        )}
      <EmergencyBanner proposal={proposal} />
      {proposal.status === 'published' && (
        <Callout tone="good">
          <p className="font-medium">This is published.</p>
          {proposal.showsOn.slice(0, MOST_LINKS).map((key) => (
            <ResourceLink key={key} to={key} />
          ))}
        </Callout>
      )}
      <Tabs
        label="Views"
        tabs={[
          { label: 'Summary', href: path, isCurrent: !isDiff },
          { label: 'Text diff', href: withQuery(path, { tab: 'diff' }), isCurrent: isDiff },
        ]}
      />
      <div className="grid grid-cols-[minmax(0,1fr)] items-start gap-6 lg:grid-cols-[minmax(0,1fr)_20rem]">
        {isDiff ? (
          <ProposalFiles proposal={proposal} since={query.since} page={query.page} />
        ) : (
          <ProposalOverview proposal={proposal} />
        )}
        <DecisionPanel proposal={proposal} />
      </div>
    </Page>
  )
}
