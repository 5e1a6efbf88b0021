import type { ReactNode } from 'react'
import { Callout } from '@/components/ui/callout'
import { Page } from '@/components/ui/page'
import { Panel } from '@/components/ui/panel'
import type { Named } from '@/lib/model/keys'
import { KindCrumb } from './kind-crumb'
import { ResourceName } from './resource-name'
import { type Revision, RevisionList } from './revision-list'

export function RemovedPage({ kind, name, revisions }: Named & { revisions: Revision[] }): ReactNode {
  return (
    <Page title={<ResourceName of={{ kind, name }} />} crumb={<KindCrumb kind={kind} />}>
      <Callout tone="warn">This was removed from the catalog. Its history and receipts remain.</Callout>
      <Panel title="History" count={revisions.length}>
        <RevisionList revisions={revisions} />
      </Panel>
    </Page>
  )
}
