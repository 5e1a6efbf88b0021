import type { Metadata } from 'next'
import type { ReactNode } from 'react'
import { ConnectionsPanel } from '@/components/connections/connections-panel'
import { load } from '@/lib/client/page-api'

export const metadata: Metadata = { title: 'Registries' }

export default async function RegistriesPage(): Promise<ReactNode> {
  return <ConnectionsPanel rendered={await load('GET /connections', {})} />
}
