import { notFound } from 'next/navigation'
import type { ReactNode } from 'react'
import { Page } from '@/components/ui/page'
import { Tabs } from '@/components/ui/tabs'
import { load, loadMe } from '@/lib/client/page-api'
import { can } from '@/lib/model/roles'
import type { Known } from './import-questions'

const SOURCES = {
  files: {
    label: 'Files',
    href: '/import',
    lead: 'New names are added at once, marked as unreviewed. A change to anything that exists becomes a proposal.',
  },
  registry: {
    label: 'A live registry',
    href: '/import/registry',
    lead: 'From Confluent, Karapace or Apicurio. It is only read, and ids are kept, so stored messages still decode.',
  },
}

export async function loadKnown(): Promise<Known> {
  if (!can(await loadMe(), 'administer')) notFound()
  const [{ teams }, { rows }] = await Promise.all([
    load('GET /teams', {}),
    load('GET /resources/:kind', { kind: 'Broker', limit: 1000 }),
  ])
  return {
    teams: teams.map(({ name }) => name),
    brokers: rows.map(({ name, facets }) => ({ name, protocols: facets.protocol })),
  }
}

export function ImportPage({ source, children }: { source: keyof typeof SOURCES; children: ReactNode }): ReactNode {
  const tabs = Object.entries(SOURCES).map(([id, { label, href }]) => ({ label, href, isCurrent: id === source }))
  return (
    <Page title="Import" lead={SOURCES[source].lead}>
      <Tabs label="Import from" tabs={tabs} />
      {children}
    </Page>
  )
}
