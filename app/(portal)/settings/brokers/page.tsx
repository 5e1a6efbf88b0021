import type { Metadata } from 'next'
import type { ReactNode } from 'react'
import { BrokersPanel } from '@/components/live/brokers-panel'
import { load } from '@/lib/client/page-api'

export const metadata: Metadata = { title: 'Broker connections' }

export default async function BrokersPage(): Promise<ReactNode> {
  return <BrokersPanel rendered={await load('GET /brokers', {})} />
}
