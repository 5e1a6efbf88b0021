'use client'

import { Plus, Users } from 'lucide-react'
import type { ReactNode } from 'react'
import { ResourceLink } from '@/components/catalog/resource-link'
import { DialogButton } from '@/components/ui/dialog-button'
import { DialogEnd } from '@/components/ui/dialog-end'
import { EmptyState } from '@/components/ui/empty-state'
import { Field, Form, type FormValues, Input, Textarea } from '@/components/ui/form'
import { NameSelect } from '@/components/ui/name-controls'
import { Panel } from '@/components/ui/panel'
import { Table } from '@/components/ui/table'
import type { Input as ApiInput } from '@/lib/client/api-client'
import { useAction } from '@/lib/client/hooks'
import type { Team } from '@/lib/model/kinds/team'

/** A team keeps what is left out, so what it has now is cleared by an empty value. */
function teamOf({ text, stated, list }: FormValues, team?: Team): ApiInput<'POST /teams'> {
  const notify = { email: stated('email'), webhook: stated('webhook') }
  return {
    name: text('name').trim(),
    description: stated('description') ?? (team?.description && ''),
    members: list('members', /[\s,;]/),
    groups: list('groups', /,/),
    notify: notify.email || notify.webhook || team?.notify ? notify : undefined,
  }
}

function TeamForm({ team, webhooks, close }: { team?: Team; webhooks: string[]; close(): void }): ReactNode {
  const save = useAction(team ? 'PATCH /teams/:name' : 'POST /teams', close)
  return (
    <Form onSubmit={(values) => save.mutate(teamOf(values, team))}>
      <Field label="Name">
        <Input name="name" required defaultValue={team?.name} readOnly={!!team} />
      </Field>
      <Field label="Description">
        <Input name="description" defaultValue={team?.description} />
      </Field>
      <Field label="Members" hint="Email addresses, one a line. They need no account yet.">
        <Textarea name="members" defaultValue={team?.members?.join('\n')} />
      </Field>
      <Field label="Groups" hint="Of your identity provider, with commas between.">
        <Input name="groups" defaultValue={team?.groups?.join(', ')} />
      </Field>
      <div className="grid gap-3 sm:grid-cols-2">
        <Field label="Notify by email">
          <Input name="email" type="email" defaultValue={team?.notify?.email} />
        </Field>
        <Field label="Notify by webhook">
          <NameSelect name="webhook" none="None" names={webhooks} defaultValue={team?.notify?.webhook} />
        </Field>
      </div>
      <DialogEnd label={team ? 'Save' : 'Create team'} call={save} />
    </Form>
  )
}

export function TeamsPanel({ teams, webhooks }: { teams: Team[]; webhooks: string[] }): ReactNode {
  const description = "A team's approvers sign changes to what it owns."
  const create = (
    <DialogButton tone="primary" isSmall icon={Plus} label="New team" description={description}>
      {(close) => <TeamForm webhooks={webhooks} close={close} />}
    </DialogButton>
  )
  return (
    <Panel title="Teams" count={teams.length} actions={create}>
      {teams.length === 0 ? (
        <EmptyState icon={Users} title="No teams yet">
          {description}
        </EmptyState>
      ) : (
        <Table label="Teams" headings={['Team', 'Members and groups', 'Notified by', '']}>
          {teams.map((team) => (
            <tr key={team.name}>
              <td className="min-w-40">
                <ResourceLink to={`Team/${team.name}`} />
              </td>
              <td>
                {[...(team.members ?? []), ...(team.groups ?? [])].join(', ') || (
                  <span className="text-muted">None</span>
                )}
              </td>
              <td>{Object.values(team.notify ?? {}).join(', ')}</td>
              <td>
                <DialogButton
                  isSmall
                  label="Edit"
                  aria-label={`Edit ${team.name}`}
                  title={team.name}
                  description={description}
                >
                  {(close) => <TeamForm team={team} webhooks={webhooks} close={close} />}
                </DialogButton>
              </td>
            </tr>
          ))}
        </Table>
      )}
    </Panel>
  )
}
