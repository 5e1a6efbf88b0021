import type { Metadata } from 'next'
import type { ReactNode } from 'react'
import { TeamsPanel } from '@/components/settings/teams-panel'
import { load } from '@/lib/client/page-api'

export const metadata: Metadata = { title: 'Team settings' }

export default async function TeamsPage(): Promise<ReactNode> {
  const [{ teams }, { webhooks }] = await Promise.all([load('GET /teams', {}), load('GET /webhooks', {})])
  return <TeamsPanel teams={teams} webhooks={webhooks.map(({ name }) => name)} />
}
