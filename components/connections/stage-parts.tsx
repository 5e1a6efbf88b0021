import type { ReactNode } from 'react'
import { Badge } from '@/components/ui/badge'
import type { Output } from '@/lib/client/api-client'

export type Stage = Output<'GET /schemas/:name/stages'>['stages'][number]['stage']
export type Deployment = Output<'GET /proposals/:id/stages'>['stages'][number]['deployments'][number]

export const STAGE_LABELS: Record<Stage, string> = {
  development: 'Development',
  test: 'Test',
  staging: 'Staging',
  production: 'Production',
}

export function StageName({ stage, connection }: { stage: Stage; connection: string }): ReactNode {
  return (
    <span className="min-w-0 wrap-anywhere">
      <span className="font-medium whitespace-nowrap">{STAGE_LABELS[stage]}</span>{' '}
      <span className="text-muted">{connection}</span>
    </span>
  )
}

export function DeploymentBadge({ deployment: { state, error } }: { deployment: Deployment }): ReactNode {
  if (state === 'deployed') return <Badge tone="good">Deployed</Badge>
  if (state === 'refused') return <Badge tone="bad">Refused</Badge>
  return error ? <Badge tone="warn">Retrying</Badge> : <Badge tone="accent">Deploying</Badge>
}

/** What a registry said, as it said it. */
export function Said({ children }: { children: ReactNode }): ReactNode {
  return children && <p className="text-muted mt-1 text-xs font-normal wrap-anywhere whitespace-pre-line">{children}</p>
}
