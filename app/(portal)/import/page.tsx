import type { Metadata } from 'next'
import { notFound } from 'next/navigation'
import type { ReactNode } from 'react'
import { ImportFlow } from '@/components/import/import-flow'
import { Page } from '@/components/ui/page'
import { load, loadMe } from '@/lib/client/page-api'
import { can } from '@/lib/model/roles'

export const metadata: Metadata = { title: 'Import' }

export default async function ImportPage(): Promise<ReactNode> {
  if (!can(await loadMe(), 'administer')) notFound()
  const [{ teams }, { rows }] = await Promise.all([
    load('GET /teams', {}),
    load('GET /resources/:kind', { kind: 'Broker', limit: 1000 }),
  ])
  const known = {
    teams: teams.map(({ name }) => name),
    brokers: rows.map(({ name, facets }) => ({ name, protocols: facets.protocol })),
  }
  return (
    <Page
      title="Import"
      lead="New names are added at once, marked as unreviewed. A change to anything that exists becomes a proposal."
    >
      <ImportFlow known={known} />
    </Page>
  )
}
