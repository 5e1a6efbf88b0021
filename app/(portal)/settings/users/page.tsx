import type { Metadata } from 'next'
import type { ReactNode } from 'react'
import { UsersPanel } from '@/components/settings/users-panel'
import { load } from '@/lib/client/page-api'

export const metadata: Metadata = { title: 'Users' }

export default async function UsersPage(): Promise<ReactNode> {
  const [accounts, { teams }] = await Promise.all([load('GET /users', {}), load('GET /teams', {})])
  return <UsersPanel {...accounts} teams={teams} />
}
