'use client'

import { Library, Plus } from 'lucide-react'
import type { ReactNode } from 'react'
import { Badge } from '@/components/ui/badge'
import { Button, ButtonLink } from '@/components/ui/button'
import { ErrorNote } from '@/components/ui/callout'
import { ConfirmButton } from '@/components/ui/confirm-button'
import { DialogButton } from '@/components/ui/dialog-button'
import { EmptyState } from '@/components/ui/empty-state'
import { Link } from '@/components/ui/link'
import { Panel } from '@/components/ui/panel'
import { Table } from '@/components/ui/table'
import { Time } from '@/components/ui/time'
import type { Output } from '@/lib/client/api-client'
import { api, useAction, useRendered } from '@/lib/client/hooks'
import { withQuery } from '@/lib/model/page-paths'
import { counted } from '@/lib/model/prose'
import { type Connection, ConnectionForm } from './connection-form'
import { Said, STAGE_LABELS } from './stage-parts'

const POLL_MILLISECONDS = 1000
const STAGE_NOTE =
  'Production is sent each version that is approved from now on. Proposals can be tried on any other stage.'

function Reading({ connection }: { connection: Connection }): ReactNode {
  const { isDue, comparedAt, failure, undeployed } = connection
  if (isDue) return <span className="text-muted">Reading…</span>
  return (
    <>
      {failure && <Badge tone="bad">Failing</Badge>} {comparedAt ? <Time at={comparedAt} /> : !failure && '—'}
      <Said>{failure}</Said>
      {undeployed > 0 && (
        <Link href="/health#registries" className="text-accent block text-xs hover:underline">
          {counted(undeployed, 'version')} not deployed
        </Link>
      )}
    </>
  )
}

function ConnectionRow({ connection }: { connection: Connection }): ReactNode {
  const { name, url, stage, context, follows, signsInWith, isDue } = connection
  const compare = useAction('POST /connections/:name/compare')
  return (
    <tr>
      <td className="min-w-48">
        <p className="font-medium wrap-anywhere">{name}</p>
        <Said>
          {[url, context && `as ${context}`, signsInWith.length > 0 && `with a ${signsInWith.join(' and a ')}`]
            .filter(Boolean)
            .join(' · ')}
        </Said>
      </td>
      <td>
        <div className="flex flex-wrap gap-1">
          <Badge tone={stage === 'production' ? 'accent' : 'neutral'}>
            {stage ? STAGE_LABELS[stage] : 'Only read'}
          </Badge>
          {follows && <Badge>Followed</Badge>}
        </div>
      </td>
      <td className="max-w-xs min-w-32">
        <Reading connection={connection} />
        <ErrorNote error={compare.error} />
      </td>
      <td>
        <div className="flex flex-wrap justify-end gap-1.5">
          {(stage || follows) && (
            <Button isSmall isBusy={compare.isPending} disabled={isDue} onClick={() => compare.mutate({ name })}>
              Read now
            </Button>
          )}
          <ButtonLink
            isSmall
            href={withQuery('/import/registry', connection.wasImported ? { connection: name } : { url })}
          >
            {connection.wasImported ? 'Last import' : 'Import'}
          </ButtonLink>
          <DialogButton isSmall label="Edit" title={`Edit ${name}`} description={STAGE_NOTE}>
            {(close) => <ConnectionForm connection={connection} close={close} />}
          </DialogButton>
          <ConfirmButton
            isSmall
            label="Remove"
            title={`Remove ${name}?`}
            description="Its credentials are erased, and nothing more is sent to it. What was imported stays."
            confirm="Remove connection"
            onConfirm={() => api('DELETE /connections/:name', { name })}
          />
        </div>
      </td>
    </tr>
  )
}

export function ConnectionsPanel({ rendered }: { rendered: Output<'GET /connections'> }): ReactNode {
  const { connections } = useRendered(
    'GET /connections',
    {},
    rendered,
    (latest) => latest.connections.some(({ isDue }) => isDue) && POLL_MILLISECONDS,
  ).data
  return (
    <Panel
      title="Registries"
      count={connections.length}
      actions={
        <DialogButton tone="primary" isSmall icon={Plus} label="Connect a registry" description={STAGE_NOTE}>
          {(close) => <ConnectionForm close={close} />}
        </DialogButton>
      }
    >
      {connections.length === 0 ? (
        <EmptyState icon={Library} title="No registry is connected">
          If you keep a registry for each stage, connect them to see what each holds, and to have approved versions
          pushed to production.
        </EmptyState>
      ) : (
        <Table label="Registries" headings={['Registry', 'Stage', 'Last read', '']}>
          {connections.map((connection) => (
            <ConnectionRow key={connection.name} connection={connection} />
          ))}
        </Table>
      )}
    </Panel>
  )
}
