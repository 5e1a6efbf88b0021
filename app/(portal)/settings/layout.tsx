import type { ReactNode } from 'react'
import { SettingsTabs } from '@/components/settings/settings-tabs'
import { Page } from '@/components/ui/page'
import { loadMe } from '@/lib/client/page-api'
import { can } from '@/lib/model/roles'

export default async function SettingsLayout({ children }: { children: ReactNode }): Promise<ReactNode> {
  return (
    <Page title="Settings">
      <SettingsTabs isAdmin={can(await loadMe(), 'administer')} />
      {children}
    </Page>
  )
}
