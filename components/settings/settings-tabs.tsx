'use client'

import { usePathname } from 'next/navigation'
import type { ReactNode } from 'react'
import { Tabs } from '@/components/ui/tabs'

const FOR_ADMINS = {
  users: 'Users',
  teams: 'Teams',
  brokers: 'Brokers',
  registries: 'Registries',
  webhooks: 'Webhooks and email',
}
const FOR_ALL = { tokens: 'Tokens', account: 'Account' }

export function SettingsTabs({ isAdmin }: { isAdmin: boolean }): ReactNode {
  const path = usePathname()
  const pages = Object.entries({ ...(isAdmin && FOR_ADMINS), ...FOR_ALL })
  return (
    <Tabs
      label="Settings"
      tabs={pages.map(([page, label]) => ({
        label,
        href: `/settings/${page}`,
        isCurrent: path === `/settings/${page}`,
      }))}
    />
  )
}
