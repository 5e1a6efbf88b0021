import { GitPullRequest } from 'lucide-react'
import type { Metadata } from 'next'
import type { ReactNode } from 'react'
import { ProposalList } from '@/components/review/proposal-list'
import { EmptyState } from '@/components/ui/empty-state'
import { Page } from '@/components/ui/page'
import { Pagination } from '@/components/ui/pagination'
import { Panel } from '@/components/ui/panel'
import { Tabs } from '@/components/ui/tabs'
import { load, queryOf, type SearchParams } from '@/lib/client/page-api'
import { withQuery } from '@/lib/model/page-paths'

export const metadata: Metadata = { title: 'Proposals' }

const STATES = { open: 'Open', published: 'Published', withdrawn: 'Withdrawn' }

export default async function ProposalsPage({ searchParams }: { searchParams: SearchParams }): Promise<ReactNode> {
  const { state = 'open', page } = await queryOf(searchParams)
  const { counts, proposals } = await load('GET /proposals', { state: state as keyof typeof STATES, page })
  const tabs = Object.entries(STATES).map(([id, label]) => ({
    label,
    count: counts[id] ?? 0,
    href: withQuery('/proposals', { state: id }),
    isCurrent: id === state,
  }))
  return (
    <Page title="Proposals" lead="Every change to production starts as one, and is published whole or not at all.">
      <Tabs label="States" tabs={tabs} />
      <Panel>
        {proposals.length > 0 ? (
          <ProposalList proposals={proposals} />
        ) : (
          <EmptyState icon={GitPullRequest} title={`No ${state} proposals`}>
            Edit any resource to open one, or run <code>evseal propose</code> on files.
          </EmptyState>
        )}
      </Panel>
      <Pagination
        page={page}
        total={counts[state] ?? 0}
        hrefOf={(number) => withQuery('/proposals', { state, page: number })}
      />
    </Page>
  )
}
