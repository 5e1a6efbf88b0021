import { ShieldCheck } from 'lucide-react'
import type { ReactNode } from 'react'
import { AsyncApiPanel } from '@/components/asyncapi/asyncapi-panel'
import { FindingList } from '@/components/findings/finding-list'
import { Badge } from '@/components/ui/badge'
import { Code } from '@/components/ui/code'
import { CopyButton } from '@/components/ui/copy-button'
import { EmptyState } from '@/components/ui/empty-state'
import { Markdown } from '@/components/ui/markdown'
import { Page } from '@/components/ui/page'
import { Panel } from '@/components/ui/panel'
import { Tabs } from '@/components/ui/tabs'
import { keyOf, type Kind } from '@/lib/model/keys'
import { pagePath, withQuery } from '@/lib/model/page-paths'
import type { ResourceView } from './common-facts'
import { splitDescription } from './documentation'
import { EditActions } from './edit-actions'
import { FollowButton } from './follow-button'
import { KindCrumb } from './kind-crumb'
import { ResourceName } from './resource-name'
import { RevisionList } from './revision-list'

const HAS_ASYNCAPI: Kind[] = ['Event', 'Channel', 'Service', 'Domain']

export interface ResourceTab {
  /** Absent for the first. */
  id?: string
  label: string
  count?: number
  render(): ReactNode | Promise<ReactNode>
}

interface ResourcePageProps {
  view: ResourceView
  tab?: string
  mayEdit: boolean
  ownTabs: ResourceTab[]
}

export async function ResourcePage({ view, tab: wanted, mayEdit, ownTabs }: ResourcePageProps): Promise<ReactNode> {
  const { resource, findings, revisions, yaml, isDevelopment } = view
  const { kind, name, description } = resource
  const path = pagePath(keyOf(resource))
  const lifecycle = 'lifecycle' in resource ? resource.lifecycle : undefined
  const { lead } = splitDescription(description)

  const tabs: ResourceTab[] = [
    ...ownTabs,
    ...(HAS_ASYNCAPI.includes(kind)
      ? [{ id: 'asyncapi', label: 'AsyncAPI', render: () => <AsyncApiPanel kind={kind} name={name} /> }]
      : []),
    {
      id: 'findings',
      label: 'Findings',
      count: findings.length,
      render: () => (
        <Panel>
          {findings.length > 0 ? (
            <FindingList findings={findings} />
          ) : (
            <EmptyState icon={ShieldCheck} title="It meets every rule" />
          )}
        </Panel>
      ),
    },
    {
      id: 'history',
      label: 'History',
      count: revisions.length,
      render: () => (
        <Panel>
          <RevisionList revisions={revisions} />
        </Panel>
      ),
    },
    {
      id: 'yaml',
      label: 'YAML',
      render: () => (
        <Panel title="As a catalog file" actions={<CopyButton text={yaml} />}>
          <Code label="YAML" text={yaml} />
        </Panel>
      ),
    },
  ]
  const current = tabs.find(({ id }) => id === wanted) ?? tabs[0]

  return (
    <Page
      title={<ResourceName of={resource} />}
      crumb={
        <>
          <KindCrumb kind={kind} />
          {lifecycle && lifecycle !== 'active' && <Badge tone="warn">{lifecycle}</Badge>}
          {isDevelopment && <Badge tone="warn">Development</Badge>}
          {revisions[0]?.mode === 'imported' && (
            <Badge title="It came in by import, and no approver has signed it.">Imported, unreviewed</Badge>
          )}
        </>
      }
      lead={lead && <Markdown text={lead} />}
      actions={
        <>
          <FollowButton kind={kind} name={name} isFollowed={view.isFollowed} />
          {mayEdit && <EditActions kind={kind} name={name} />}
        </>
      }
    >
      <Tabs
        label="Views"
        tabs={tabs.map((tab) => ({
          label: tab.label,
          count: tab.count,
          href: withQuery(path, { tab: tab.id }),
          isCurrent: tab === current,
        }))}
      />
      {await current?.render()}
    </Page>
  )
}
