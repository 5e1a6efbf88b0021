import type { Metadata } from 'next'
import type { ReactNode } from 'react'
import { Terms } from '@/components/catalog/terms'
import { PasswordForm } from '@/components/settings/password-form'
import { rolesText } from '@/components/settings/roles-text'
import { Panel } from '@/components/ui/panel'
import { loadMe } from '@/lib/client/page-api'

export const metadata: Metadata = { title: 'Account' }

export default async function AccountPage(): Promise<ReactNode> {
  const { name, email, roles, teams, hasPassword } = await loadMe()

  return (
    <>
      <Panel title={name}>
        <Terms
          terms={[
            ['Email', email],
            ['Roles', rolesText(roles)],
            ['Teams', teams.join(', ') || 'None'],
          ]}
        />
      </Panel>
      {hasPassword && (
        <Panel title="Password">
          <PasswordForm />
        </Panel>
      )}
    </>
  )
}
