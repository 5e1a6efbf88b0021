import type { ReactNode } from 'react'
import { PasswordForm } from '@/components/settings/password-form'
import { Panel } from '@/components/ui/panel'
import { loadMe } from '@/lib/client/page-api'
import { ROLE_LABELS } from '@/lib/model/roles'

export default async function AccountPage(): Promise<ReactNode> {
  const { name, email, roles, teams, hasPassword } = await loadMe()
  const facts = {
    Email: email,
    Roles: roles.map((role) => ROLE_LABELS[role]).join(', '),
    Teams: teams.join(', ') || 'None',
  }
  return (
    <>
      <Panel title={name}>
        <dl className="divide-y text-sm">
          {Object.entries(facts).map(([label, value]) => (
            <div key={label} className="grid grid-cols-[6rem_minmax(0,1fr)] px-4 py-2.5">
              <dt className="text-muted">{label}</dt>
              <dd>{value}</dd>
            </div>
          ))}
        </dl>
      </Panel>
      {hasPassword && (
        <Panel title="Password">
          <PasswordForm />
        </Panel>
      )}
    </>
  )
}
