'use client'

import type { ReactNode } from 'react'
import { Badge } from '@/components/ui/badge'
import { Button } from '@/components/ui/button'
import { ErrorNote } from '@/components/ui/callout'
import { Nothing, Panel } from '@/components/ui/panel'
import { Skeleton } from '@/components/ui/skeleton'
import { Table } from '@/components/ui/table'
import { Time } from '@/components/ui/time'
import { useAction, useApi } from '@/lib/client/hooks'
import { counted } from '@/lib/model/prose'

const POLL_MILLISECONDS = 3000

export function DeliveriesPanel(): ReactNode {
  const { data, error } = useApi('GET /deliveries', {}, { refetchInterval: POLL_MILLISECONDS })
  const retry = useAction('POST /deliveries/:id/retry')
  return (
    <Panel title="Deliveries">
      <ErrorNote error={error ?? retry.error} />
      {!data && !error && <Skeleton label="Loading deliveries" />}
      {data?.deliveries.length === 0 && <Nothing>Nothing has been sent yet.</Nothing>}
      {!!data?.deliveries.length && (
        <Table label="Deliveries" headings={['To', 'Message', 'State', 'Queued', '']}>
          {data.deliveries.map(({ id, recipient, text, state, attempts, lastError, at }) => (
            <tr key={id}>
              <td className="font-medium">{recipient}</td>
              <td className="min-w-56">{text}</td>
              <td className="space-y-1">
                {state === 'sent' ? (
                  <Badge tone="good">Sent</Badge>
                ) : state === 'failed' ? (
                  <Badge tone="bad">Gave up</Badge>
                ) : lastError ? (
                  <Badge tone="warn">Retrying</Badge>
                ) : (
                  <Badge>Queued</Badge>
                )}
                {lastError && (
                  <p className="text-muted text-xs">
                    {lastError} ({counted(attempts, 'attempt')})
                  </p>
                )}
              </td>
              <td className="text-muted">
                <Time at={at} />
              </td>
              <td className="text-right">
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
