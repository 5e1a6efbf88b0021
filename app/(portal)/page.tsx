import { Upload } from 'lucide-react'
import type { Metadata } from 'next'
import type { ReactNode } from 'react'
import { FollowedPanel } from '@/components/catalog/followed-panel'
import { KIND_LOOKS } from '@/components/catalog/kinds'
import { ProposalList } from '@/components/review/proposal-list'
import { FirstSteps } from '@/components/shell/first-steps'
import { EmptyState } from '@/components/ui/empty-state'
import { Page } from '@/components/ui/page'
import { Nothing, Panel } from '@/components/ui/panel'
import { Stats } from '@/components/ui/stats'
import { load, loadMe } from '@/lib/client/page-api'
import { SECTIONS } from '@/lib/model/page-paths'
import { can } from '@/lib/model/roles'

export const metadata: Metadata = { title: 'Home' }

export default async function HomePage(): Promise<ReactNode> {
  const [me, inbox, { counts }, { follows }] = await Promise.all([
    loadMe(),
    load('GET /inbox', {}),
    load('GET /resources', {}),
    load('GET /follows', {}),
  ])
  const accounts = can(me, 'administer') ? await load('GET /users', {}) : undefined
  const hasCatalog = counts.Event + counts.Schema > 0
  const lists = {
    'My proposals': inbox.mine,
    'Changes to what I follow': inbox.followed,
    'Changes to what my teams consume': inbox.consumed,
    'Recently published': inbox.recent,
  }

  return (
    <Page title="Home">
      {accounts && (
        <FirstSteps
          hasTeam={counts.Team > 0}
          hasColleague={accounts.users.length + accounts.invitations.length > 1}
          hasCatalog={hasCatalog}
        />
      )}
      {!accounts && !hasCatalog && (
        <Panel>
          <EmptyState icon={Upload} title="The catalog is empty">
            An admin can import manifests, catalog files and schemas, in the portal or with <code>evseal import</code>.
          </EmptyState>
        </Panel>
      )}
      {hasCatalog && (
        <Stats
          stats={(['Event', 'Schema', 'Channel', 'Service'] as const).map((kind) => ({
            label: KIND_LOOKS[kind].plural,
            value: counts[kind],
            href: `/${SECTIONS[kind]}`,
          }))}
        />
      )}
      {(inbox.waiting.length > 0 || (hasCatalog && can(me, 'approve'))) && (
        <Panel title="Waiting for me" count={inbox.waiting.length}>
          {inbox.waiting.length > 0 ? (
            <ProposalList proposals={inbox.waiting} />
          ) : (
            <Nothing>Nothing needs your review.</Nothing>
          )}
        </Panel>
      )}
      {Object.entries(lists).map(
        ([title, proposals]) =>
          proposals.length > 0 && (
            <Panel key={title} title={title}>
              <ProposalList proposals={proposals} />
            </Panel>
          ),
      )}
      <FollowedPanel follows={follows} />
    </Page>
  )
}
