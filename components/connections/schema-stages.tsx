'use client'

import type { ReactNode } from 'react'
import { Badge } from '@/components/ui/badge'
import { Button } from '@/components/ui/button'
import { Panel } from '@/components/ui/panel'
import { Table } from '@/components/ui/table'
import { Time } from '@/components/ui/time'
import type { Output } from '@/lib/client/api-client'
import { useAction, useRendered } from '@/lib/client/hooks'
import { DeploymentBadge, StageName } from './stage-parts'

type Stages = Output<'GET /schemas/:name/stages'>
type Row = Stages['stages'][number]

const POLL_MILLISECONDS = 2000

function Standing({ row: { stage, holds, seenAt, deployment }, latest }: { row: Row; latest: number }): ReactNode {
  const held = holds.at(-1)
  if (deployment && deployment.state !== 'deployed') return <DeploymentBadge deployment={deployment} />
  if (!seenAt) return <Badge>Unknown</Badge>
  if (held && !held.version)
    return stage === 'production' ? <Badge tone="bad">No receipt</Badge> : <Badge tone="accent">Unpublished</Badge>
  if (!holds.some(({ version }) => version === latest))
    return <Badge tone="warn">{held ? 'Behind' : 'Not there'}</Badge>
  return <Badge tone="good">{stage === 'production' ? 'Deployed' : 'Up to date'}</Badge>
}

interface StagesProps {
  name: string
  latest: number
  mayDeploy: boolean
  rendered: Stages
}

export function SchemaStages({ name, latest, mayDeploy, rendered }: StagesProps): ReactNode {
  const { stages } = useRendered(
    'GET /schemas/:name/stages',
    { name },
    rendered,
    (latest) => latest.stages.some(({ deployment }) => deployment?.state === 'pending') && POLL_MILLISECONDS,
  ).data
  const deploy = useAction('POST /schemas/:name/stages/:connection')
  return (
    <Panel title="Stages">
      <Table label="Stages" headings={['Stage', 'State', 'Holds', 'Its version', 'Its id', 'Seen']}>
        {stages.map((row) => {
          const held = row.holds.at(-1)
          return (
            <tr key={row.connection}>
              <td>
                <StageName {...row} />
              </td>
              <td>
                <Standing row={row} latest={latest} />
              </td>
              <td>{held ? (held.version ? `Version ${held.version}` : 'Another text') : '—'}</td>
              <td className="tabular-nums">{held?.remoteVersion ?? '—'}</td>
              <td className="tabular-nums">{held?.id ?? '—'}</td>
              <td className="text-muted">{row.seenAt ? <Time at={row.seenAt} /> : 'Never'}</td>
            </tr>
          )
        })}
      </Table>
      {stages.map(({ connection, deployment, failure, canDeploy }) => {
        const trouble =
          (deploy.variables?.connection === connection && deploy.error?.message) || deployment?.error || failure
        return (
          (trouble || canDeploy) && (
            <div
              key={connection}
              className="bg-subtle flex flex-wrap items-center gap-x-4 gap-y-2 border-t px-4 py-2.5 text-sm"
            >
              <p className="text-muted min-w-0 flex-1 basis-64 wrap-anywhere">
                <span className="text-ink font-medium">{connection}</span>{' '}
                {trouble || `Version ${latest} is approved, but is not there.`}
              </p>
              {canDeploy && mayDeploy && (
                <Button isSmall isBusy={deploy.isPending} onClick={() => deploy.mutate({ name, connection })}>
                  Push version {latest}
                </Button>
              )}
            </div>
          )
        )
      })}
    </Panel>
  )
}
