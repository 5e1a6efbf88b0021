import type { ReactNode } from 'react'
import { TokensPanel } from '@/components/settings/tokens-panel'
import { load, loadMe } from '@/lib/client/page-api'
import { can } from '@/lib/model/roles'

export default async function TokensPage(): Promise<ReactNode> {
  const [me, { tokens }] = await Promise.all([loadMe(), load('GET /tokens', {})])
  return <TokensPanel tokens={tokens} isAdmin={can(me, 'administer')} />
}
