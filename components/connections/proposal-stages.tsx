'use client'

import type { ReactNode } from 'react'
import { ResourceName } from '@/components/catalog/resource-name'
import { isOpen, type Proposal } from '@/components/review/proposal'
import { Badge } from '@/components/ui/badge'
import { Button } from '@/components/ui/button'
import { ErrorNote } from '@/components/ui/callout'
import { Panel } from '@/components/ui/panel'
import { Time } from '@/components/ui/time'
import type { Output } from '@/lib/client/api-client'
import { useAction, useApi } from '@/lib/client/hooks'
import { DeploymentBadge, Said, StageName } from './stage-parts'

type Stage = Output<'GET /proposals/:id/stages'>['stages'][number]
interface StageProps {
  proposal: Proposal
  stage: Stage
}

const POLL_MILLISECONDS = 2000
const VERDICT_MILLISECONDS = 60_000

function Heading({ stage, children }: { stage: Stage; children?: ReactNode }): ReactNode {
  return (
    <div className="flex items-center justify-between gap-2">
      <StageName {...stage} />
      {children}
    </div>
  )
}

/** Asked from the browser, so that no page waits for a slow registry. */
function OwnVerdict({ proposal: { id, revision }, stage }: StageProps): ReactNode {
  const { data, error, isFetching, refetch } = useApi(
    'GET /proposals/:id/stages/:connection',
    { id, revision, connection: stage.connection },
    { staleTime: VERDICT_MILLISECONDS },
  )
  const doubts = data?.verdicts.filter(({ verdict }) => verdict !== 'accepts') ?? []
  const badge = (): ReactNode => {
    if (!data && !error) return <Badge>Asking…</Badge>
    if (doubts.some(({ verdict }) => verdict === 'refuses')) return <Badge tone="bad">Would refuse it</Badge>
    return error || doubts.length > 0 ? <Badge tone="warn">Unknown</Badge> : <Badge tone="good">Would accept it</Badge>
  }
  return (
    <>
      <Heading stage={stage}>{badge()}</Heading>
      <Said>
        {error?.message ?? doubts.map(({ subject, reasons }) => `${subject}: ${reasons.join('\n')}`).join('\n')}
      </Said>
      {(error || doubts.length > 0) && (
        <Button isSmall className="mt-2" isBusy={isFetching} onClick={() => refetch()}>
          Ask again
        </Button>
      )}
    </>
  )
}

function Trial({ proposal, stage }: StageProps): ReactNode {
  const { id, revision, me } = proposal
  const { connection, trial } = stage
  const attempt = useAction('POST /proposals/:id/stages/:connection')
  const hasFailed = trial?.results.some(({ error }) => error)
  const isThere = trial?.revision === revision && !hasFailed
  return (
    <>
      <Heading stage={stage}>
        {isThere && <Badge tone="good">Registered</Badge>}
        {!isThere && isOpen(proposal) && me.mayRevise && (
          <Button isSmall isBusy={attempt.isPending} onClick={() => attempt.mutate({ id, revision, connection })}>
            {trial ? 'Try again' : 'Try it there'}
          </Button>
        )}
      </Heading>
      {trial && (
        <Said>
          Revision {trial.revision} {hasFailed ? <span className="text-bad font-medium">failed</span> : 'was tried'}{' '}
          <Time at={trial.at} />.
          {trial.results.map(
            ({ subject, place, error }) =>
              `\n${subject}: ${place ? `version ${place.version}, id ${place.id}` : error}`,
          )}
        </Said>
      )}
      <ErrorNote error={attempt.error} />
    </>
  )
}

function Deployments({ stage }: { stage: Stage }): ReactNode {
  return (
    <>
      <Heading stage={stage} />
      {stage.deployments.map((deployment) => (
        <div key={`${deployment.version} ${deployment.subject}`} className="mt-1.5">
          <div className="flex items-start justify-between gap-2">
            <span className="min-w-0 wrap-anywhere">
              <ResourceName of={{ kind: 'Schema', name: deployment.subject }} />{' '}
              <span className="text-muted">
                v{deployment.version}
                {deployment.id !== undefined && `, id ${deployment.id}`}
              </span>
            </span>
            <DeploymentBadge deployment={deployment} />
          </div>
          <Said>{deployment.error}</Said>
        </div>
      ))}
    </>
  )
}

export function ProposalStages({ proposal }: { proposal: Proposal }): ReactNode {
  const { data, error } = useApi(
    'GET /proposals/:id/stages',
    { id: proposal.id },
    {
      gcTime: 0,
      refetchInterval: ({ state }) =>
        !!state.data?.stages.some(({ deployments }) => deployments.some((sent) => sent.state === 'pending')) &&
        POLL_MILLISECONDS,
    },
  )
  if (!data?.stages.length) return <ErrorNote error={error} />
  return (
    <Panel title="Registries">
      <ul className="divide-y text-sm">
        {data.stages.map((stage) => (
          <li key={stage.connection} className="px-4 py-3">
            {stage.stage !== 'production' ? (
              <Trial proposal={proposal} stage={stage} />
            ) : isOpen(proposal) ? (
              <OwnVerdict proposal={proposal} stage={stage} />
            ) : (
              <Deployments stage={stage} />
            )}
          </li>
        ))}
      </ul>
    </Panel>
  )
}
