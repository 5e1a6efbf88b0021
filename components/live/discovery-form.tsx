'use client'

import { Plus } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import { Button } from '@/components/ui/button'
import { Callout } from '@/components/ui/callout'
import { DialogEnd } from '@/components/ui/dialog-end'
import { Field, Form, type FormValues, Input } from '@/components/ui/form'
import { Link } from '@/components/ui/link'
import { NameSelect } from '@/components/ui/name-controls'
import { Table } from '@/components/ui/table'
import type { Output } from '@/lib/client/api-client'
import { useAction, useApi } from '@/lib/client/hooks'
import { counted } from '@/lib/model/prose'

function Found({ teams, deferred }: Output<'POST /brokers/:name/discovery'>): ReactNode {
  if (teams.length === 0 && deferred === 0) return <Callout tone="good">There is nothing to draft.</Callout>
  return (
    <>
      <div className="rounded-lg border">
        <Table label="Drafts" whenNarrow="columns" headings={['Team', 'Channels', 'Services', 'Proposal']}>
          {teams.map(({ team, channels, services, proposal, wasOpen }) => (
            <tr key={team ?? ''} className="tabular-nums">
              <td className="font-medium">{team ?? 'No team'}</td>
              <td>{channels}</td>
              <td>{services}</td>
              <td className="text-muted ">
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
  const teams = useApi('GET /teams', {}).data?.teams.map((team) => team.name) ?? []
  const discover = useAction('POST /brokers/:name/discovery')

  const submit = ({ text, all }: FormValues): void => {
    const assign = all('pattern').flatMap((pattern, index) =>
      pattern.trim() ? { pattern, team: all('team')[index] ?? '' } : [],
    )
    discover.mutate({
      name,
      assign,
      otherwise: text('otherwise') || undefined,
      isPreview: text('intent') === 'preview',
    })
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
            <NameSelect name="team" aria-label={`Team ${row + 1}`} names={teams} />
          </div>
        ))}
        <Button isSmall tone="ghost" onClick={() => setRows(rows + 1)}>
          <Plus />
          Another pattern
        </Button>
      </fieldset>
      <Field label="Team for the rest" hint="A topic whose subject has an owner goes to that team.">
        <NameSelect name="otherwise" none="The broker's owner" names={teams} />
      </Field>
      {discover.data && <Found {...discover.data} />}
      <DialogEnd label="Open proposals" call={discover}>
        <Button type="submit" name="intent" value="preview" disabled={discover.isPending}>
          Preview
        </Button>
      </DialogEnd>
    </Form>
  )
}
