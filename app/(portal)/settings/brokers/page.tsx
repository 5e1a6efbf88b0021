import type { ReactNode } from 'react'
import { BrokersPanel } from '@/components/live/brokers-panel'
import { load } from '@/lib/client/page-api'

export default async function BrokersPage(): Promise<ReactNode> {
  return <BrokersPanel rendered={await load('GET /brokers', {})} />
}
