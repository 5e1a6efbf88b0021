'use client'

import { UserPlus } from 'lucide-react'
import type { ReactNode } from 'react'
import { Avatar } from '@/components/ui/avatar'
import { Badge } from '@/components/ui/badge'
import { ConfirmButton } from '@/components/ui/confirm-button'
import { DialogButton } from '@/components/ui/dialog-button'
import { DialogEnd } from '@/components/ui/dialog-end'
import { Choice, Field, Form, Input } from '@/components/ui/form'
import { Panel } from '@/components/ui/panel'
import { SecretValue } from '@/components/ui/secret-value'
import { Table } from '@/components/ui/table'
import { Time } from '@/components/ui/time'
import type { Output } from '@/lib/client/api-client'
import { api, useAction } from '@/lib/client/hooks'
import type { Team } from '@/lib/model/kinds/team'
import { RightsFields, rightsOf } from './rights-fields'
import { rolesText } from './roles-text'

type User = Output<'GET /users'>['users'][number]

function InviteForm({ teams }: { teams: string[] }): ReactNode {
  const invite = useAction('POST /invitations')
  if (invite.data)
    return (
      <SecretValue label="Invitation link" value={invite.data.link}>
        Send them this link. It works once, for seven days.
      </SecretValue>
    )
  return (
    <Form onSubmit={(values) => invite.mutate({ email: values.text('email'), ...rightsOf(values) })}>
      <Field label="Email">
        <Input name="email" type="email" required />
      </Field>
      <RightsFields held={{ roles: ['author'], teams: [] }} teams={teams} />
      <DialogEnd label="Create invitation" call={invite} />
    </Form>
  )
}

function UserForm({ user, teams, close }: { user: User; teams: Team[]; close(): void }): ReactNode {
  const update = useAction('PATCH /users/:id', close)
  const listedIn = teams
    .filter(({ members }) => members?.some((member) => member === user.email))
    .map(({ name }) => name)
  return (
    <Form
      onSubmit={(values) =>
        update.mutate({ id: user.id, ...rightsOf(values), disabled: values.text('disabled') !== '' })
      }
    >
      <RightsFields held={{ roles: user.grantedRoles, teams: listedIn }} teams={teams.map(({ name }) => name)} />
      <div className="border-t pt-4">
        <Choice name="disabled" defaultChecked={user.disabled}>
          Disabled <span className="text-muted">cannot sign in; their tokens and open votes stop counting</span>
        </Choice>
      </div>
      <DialogEnd label="Save" call={update} />
    </Form>
  )
}

export function UsersPanel({ users, invitations, teams }: Output<'GET /users'> & { teams: Team[] }): ReactNode {
  const people = users.filter(({ kind }) => kind === 'person')
  const invite = (
    <DialogButton
      tone="primary"
      isSmall
      icon={UserPlus}
      label="Invite"
      title="Invite someone"
      description="They choose their own password."
    >
      <InviteForm teams={teams.map(({ name }) => name)} />
    </DialogButton>
  )
  return (
    <Panel title="Users" count={people.length} actions={invite}>
      <Table label="Users" headings={['Name', 'Roles', 'Teams', '']}>
        {people.map((user) => (
          <tr key={user.id}>
            <td>
              <div className="flex items-center gap-2.5">
                <Avatar name={user.name} />
                <div>
                  <p className="font-medium">
                    {user.name} {user.usesSso && <Badge>SSO</Badge>}{' '}
                    {user.disabled && <Badge tone="bad">Disabled</Badge>}
                  </p>
                  <p className="text-muted text-xs font-normal">{user.email}</p>
                </div>
              </div>
            </td>
            <td className="min-w-40">{rolesText(user.roles)}</td>
            <td>{user.teams.join(', ')}</td>
            <td>
              <DialogButton
                isSmall
                label="Edit"
                aria-label={`Edit ${user.name}`}
                title={user.name}
                description={
                  user.usesSso ? 'These add to what their groups give them.' : 'The ledger records each change.'
                }
              >
                {(close) => <UserForm user={user} teams={teams} close={close} />}
              </DialogButton>
            </td>
          </tr>
        ))}
        {invitations.map(({ id, email, roles, expiresAt }) => (
          <tr key={id}>
            <td>
              {email} <Badge tone="warn">Invited</Badge>
              <p className="text-muted text-xs font-normal">
                Runs out <Time at={expiresAt} />
              </p>
            </td>
            <td>{rolesText(roles)}</td>
            <td />
            <td>
              <ConfirmButton
                isSmall
                label="Revoke"
                title="Revoke this invitation?"
                description="Its link stops working."
                confirm="Revoke invitation"
                onConfirm={() => api('DELETE /invitations/:id', { id })}
              />
            </td>
          </tr>
        ))}
      </Table>
    </Panel>
  )
}
