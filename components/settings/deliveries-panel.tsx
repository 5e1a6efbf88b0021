'use client'

import type { ReactNode } from 'react'
import { Badge } from '@/components/ui/badge'
import { Button } from '@/components/ui/button'
import { ErrorNote } from '@/components/ui/callout'
import { Nothing, Panel } from '@/components/ui/panel'
import { Table } from '@/components/ui/table'
import { Time } from '@/components/ui/time'
import { Unanswered } from '@/components/ui/unanswered'
import type { Output } from '@/lib/client/api-client'
import { useAction, useApi } from '@/lib/client/hooks'
import { counted } from '@/lib/model/prose'

type Delivery = Output<'GET /deliveries'>['deliveries'][number]

const POLL_MILLISECONDS = 3000

function StateBadge({ state, lastError }: Pick<Delivery, 'state' | 'lastError'>): ReactNode {
  if (state === 'sent') return <Badge tone="good">Sent</Badge>
  if (state === 'failed') return <Badge tone="bad">Gave up</Badge>
  return lastError ? <Badge tone="warn">Retrying</Badge> : <Badge>Queued</Badge>
}

export function DeliveriesPanel(): ReactNode {
  const query = useApi('GET /deliveries', {}, { refetchInterval: POLL_MILLISECONDS })
  const { data } = query
  const retry = useAction('POST /deliveries/:id/retry')
  return (
    <Panel title="Deliveries">
      <ErrorNote error={retry.error} />
      <Unanswered query={query} label="Loading deliveries" />
      {data?.deliveries.length === 0 && <Nothing>Nothing has been sent yet.</Nothing>}
      {!!data?.deliveries.length && (
        <Table label="Deliveries" headings={['To', 'Message', 'State', 'Queued', '']}>
          {data.deliveries.map(({ id, recipient, text, state, attempts, lastError, at }) => (
            <tr key={id}>
              <td className="min-w-36 font-medium">{recipient}</td>
              <td className="min-w-56 wrap-anywhere">{text}</td>
              <td className="w-64">
                <StateBadge state={state} lastError={lastError} />
                {lastError && (
                  <>
                    {' '}
                    <span className="text-muted text-xs">{counted(attempts, 'attempt')}</span>
                    <p className="text-muted mt-1 text-xs wrap-anywhere">{lastError}</p>
                  </>
                )}
              </td>
              <td className="text-muted">
                <Time at={at} />
              </td>
              <td>
                {lastError && (
                  <Button isSmall onClick={() => retry.mutate({ id })}>
                    Retry now
                  </Button>
                )}
              </td>
            </tr>
          ))}
        </Table>
      )}
    </Panel>
  )
}
