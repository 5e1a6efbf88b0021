import type { Metadata } from 'next'
import type { ReactNode } from 'react'
import { TokenUses } from '@/components/settings/token-uses'
import { TokensPanel } from '@/components/settings/tokens-panel'
import { instanceUrl, load, loadMe } from '@/lib/client/page-api'
import { can } from '@/lib/model/roles'

export const metadata: Metadata = { title: 'Tokens' }

export default async function TokensPage(): Promise<ReactNode> {
  const [me, { tokens }] = await Promise.all([loadMe(), load('GET /tokens', {})])
  return (
    <>
      <TokensPanel tokens={tokens} isAdmin={can(me, 'administer')} />
      <TokenUses url={instanceUrl()} />
    </>
  )
}
