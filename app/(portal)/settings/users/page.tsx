import type { ReactNode } from 'react'
import { UsersPanel } from '@/components/settings/users-panel'
import { load } from '@/lib/client/page-api'

export default async function UsersPage(): Promise<ReactNode> {
  const [accounts, { teams }] = await Promise.all([load('GET /users', {}), load('GET /teams', {})])
  return <UsersPanel {...accounts} teams={teams} />
}
