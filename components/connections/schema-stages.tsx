'use client'

import type { ReactNode } from 'react'
import { Badge } from '@/components/ui/badge'
import { Button } from '@/components/ui/button'
import { Panel } from '@/components/ui/panel'
import { Table } from '@/components/ui/table'
import { Time } from '@/components/ui/time'
import type { Output } from '@/lib/client/api-client'
import { useAction, useApi } from '@/lib/client/hooks'
import { DeploymentBadge, Said, StageName } from './stage-parts'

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
  const { data: { stages } = rendered } = useApi(
    'GET /schemas/:name/stages',
    { name },
    {
      initialData: rendered,
      gcTime: 0,
      refetchInterval: ({ state }) =>
        !!state.data?.stages.some(({ deployment }) => deployment?.state === 'pending') && POLL_MILLISECONDS,
    },
  )
  const deploy = useAction('POST /schemas/:name/stages/:connection')
  return (
    <Panel title="Stages">
      <Table label="Stages" headings={['Stage', 'Holds', 'Its version', 'Its id', 'Seen', 'State']}>
        {stages.map((row) => {
          const { connection, holds, seenAt, deployment, failure, canDeploy } = row
          const held = holds.at(-1)
          return (
            <tr key={connection}>
              <td className="min-w-44">
                <StageName {...row} />
              </td>
              <td className="whitespace-nowrap">
                {held ? (held.version ? `Version ${held.version}` : 'Another text') : '—'}
              </td>
              <td className="tabular-nums">{held?.remoteVersion ?? '—'}</td>
              <td className="tabular-nums">{held?.id ?? '—'}</td>
              <td className="text-muted">{seenAt ? <Time at={seenAt} /> : 'Never'}</td>
              <td className="max-w-xs min-w-44">
                <div className="flex flex-wrap items-center gap-2">
                  <Standing row={row} latest={latest} />
                  {canDeploy && mayDeploy && (
                    <Button
                      isSmall
                      className="-my-1"
                      isBusy={deploy.isPending}
                      onClick={() => deploy.mutate({ name, connection })}
                    >
                      Push version {latest}
                    </Button>
                  )}
                </div>
                <Said>
                  {(deploy.variables?.connection === connection && deploy.error?.message) ||
                    deployment?.error ||
                    failure}
                </Said>
              </td>
            </tr>
          )
        })}
      </Table>
    </Panel>
  )
}
