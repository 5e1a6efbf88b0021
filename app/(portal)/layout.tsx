import type { ReactNode } from 'react'
import { Shell } from '@/components/shell/shell'
import { loadMe } from '@/lib/client/page-api'

export default async function PortalLayout({ children }: { children: ReactNode }): Promise<ReactNode> {
  return <Shell me={await loadMe()}>{children}</Shell>
}
