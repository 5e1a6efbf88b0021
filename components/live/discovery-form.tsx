'use client'

import { Plus } from 'lucide-react'
import { type ReactNode, useRef, useState } from 'react'
import { Button } from '@/components/ui/button'
import { Callout, ErrorNote } from '@/components/ui/callout'
import { Field, Form, type FormValues, Input, Select } from '@/components/ui/form'
import { Link } from '@/components/ui/link'
import { Table } from '@/components/ui/table'
import type { Output } from '@/lib/client/api-client'
import { useAction, useApi } from '@/lib/client/hooks'
import { counted } from '@/lib/model/prose'

function Found({ teams, deferred }: Output<'POST /brokers/:name/discovery'>): ReactNode {
  if (teams.length === 0 && deferred === 0) return <Callout tone="good">There is nothing to draft.</Callout>
  return (
    <>
      <div className="rounded-lg border">
        <Table label="Drafts" headings={['Team', 'Channels', 'Services', 'Proposal']}>
          {teams.map(({ team, channels, services, proposal, wasOpen }) => (
            <tr key={team ?? ''} className="tabular-nums">
              <td className="font-medium">{team ?? 'No team'}</td>
              <td>{channels}</td>
              <td>{services}</td>
              <td className="text-muted whitespace-nowrap">
                {proposal === undefined ? (
                  'Not opened'
                ) : (
                  <Link href={`/proposals/${proposal}`} className="text-accent underline">
                    #{proposal}
                  </Link>
                )}
                {wasOpen && ' is still open'}
              </td>
            </tr>
          ))}
        </Table>
      </div>
      {deferred > 0 && (
        <Callout tone="neutral">
          Run discovery again once these are published, for {counted(deferred, 'read')} of another team&apos;s new
          channels.
        </Callout>
      )}
    </>
  )
}

export function DiscoveryForm({ name, lacks }: { name: string; lacks?: string }): ReactNode {
  const [rows, setRows] = useState(1)
  const teams = useApi('GET /teams', {}).data?.teams.map((team) => <option key={team.name}>{team.name}</option>)
  const discover = useAction('POST /brokers/:name/discovery')
  const isPreview = useRef(true)
  const submit = ({ text, all }: FormValues): void => {
    const assign = all('pattern').flatMap((pattern, index) =>
      pattern.trim() ? { pattern, team: all('team')[index] ?? '' } : [],
    )
    discover.mutate({ name, assign, otherwise: text('otherwise') || undefined, isPreview: isPreview.current })
  }
  return (
    <Form onSubmit={submit}>
      {lacks && (
        <Callout tone="warn">The last round could not read everything, so drafts may be missing. {lacks}</Callout>
      )}
      <fieldset className="space-y-2">
        <legend className="text-sm font-medium">Teams, by the name of a topic or group</legend>
        {Array.from({ length: rows }, (_, row) => (
          <div key={row} className="grid grid-cols-2 gap-2">
            <Input name="pattern" aria-label={`Pattern ${row + 1}`} placeholder="orders.*" />
            <Select name="team" aria-label={`Team ${row + 1}`}>
              {teams}
            </Select>
          </div>
        ))}
        <Button isSmall tone="ghost" onClick={() => setRows(rows + 1)}>
          <Plus />
          Another pattern
        </Button>
      </fieldset>
      <Field label="Team for the rest" hint="A topic whose subject has an owner goes to that team.">
        <Select name="otherwise">
          <option value="">The broker&apos;s owner</option>
          {teams}
        </Select>
      </Field>
      {discover.data && <Found {...discover.data} />}
      <ErrorNote error={discover.error} />
      <div className="flex justify-end gap-2">
        <Button type="submit" disabled={discover.isPending} onClick={() => (isPreview.current = true)}>
          Preview
        </Button>
        <Button type="submit" tone="primary" isBusy={discover.isPending} onClick={() => (isPreview.current = false)}>
          Open proposals
        </Button>
      </div>
    </Form>
  )
}
