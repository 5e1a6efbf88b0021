import { notFound } from 'next/navigation'
import { load, loadMe } from '@/lib/client/page-api'
import { can } from '@/lib/model/roles'

/** What an import can give to the resources that name no owner or broker. */
export interface ImportChoices {
  teams: string[]
  brokers: { name: string; protocols: string[] }[]
}

export async function loadImportChoices(): Promise<ImportChoices> {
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
