'use client'

import { Server } from 'lucide-react'
import type { ReactNode } from 'react'
import { ResourceLink } from '@/components/catalog/resource-link'
import { ButtonLink } from '@/components/ui/button'
import { ConfirmButton } from '@/components/ui/confirm-button'
import { DialogButton } from '@/components/ui/dialog-button'
import { EmptyState } from '@/components/ui/empty-state'
import { Panel } from '@/components/ui/panel'
import { Table } from '@/components/ui/table'
import type { Output } from '@/lib/client/api-client'
import { api, useRendered } from '@/lib/client/hooks'
import { type BrokerRow, BrokerConnectionForm } from './broker-connection-form'
import { DiscoveryForm } from './discovery-form'
import { Sampled } from './live-summary'

const POLL_MILLISECONDS = 3000

function Actions({ broker }: { broker: BrokerRow }): ReactNode {
  const { name, host, connection } = broker
  return (
    <div className="flex flex-wrap justify-end gap-1.5">
      {host && connection && (
        <DialogButton
          isSmall
          label="Discover"
          disabled={Boolean(connection.unknown)}
          title={`Discover what runs on ${name}`}
          description="Each team gets a proposal with the channels and services that the catalog lacks."
        >
          <DiscoveryForm name={name} lacks={connection.partlyUnknown?.reason} />
        </DialogButton>
      )}
      {host && (
        <DialogButton
          isSmall
          label={connection ? 'Test or change' : 'Connect'}
          title={`The connection to ${name}`}
          description="evseal only reads. It never joins, commits for or resets a consumer group. Credentials are not shown again."
        >
          {(close) => <BrokerConnectionForm broker={broker} close={close} />}
        </DialogButton>
      )}
      {connection && (
        <ConfirmButton
          isSmall
          label="Remove"
          title={`Disconnect ${name}?`}
          description="Its credentials, samples and alerts are deleted. The Broker stays in the catalog."
          confirm="Remove connection"
          onConfirm={() => api('DELETE /brokers/:name/connection', { name })}
        />
      )}
    </div>
  )
}

export function BrokersPanel({ rendered }: { rendered: Output<'GET /brokers'> }): ReactNode {
  const { brokers } = useRendered('GET /brokers', {}, rendered, () => POLL_MILLISECONDS).data
  return (
    <Panel title="Kafka brokers" count={brokers.length}>
      {brokers.length === 0 ? (
        <EmptyState
          icon={Server}
          title="The catalog has no Kafka broker"
          action={<ButtonLink href="/new/brokers">New broker</ButtonLink>}
        >
          Declare one, and connect it here to see drift, lag and dead letters beside each contract.
        </EmptyState>
      ) : (
        <Table label="Kafka brokers" headings={['Broker', 'Connection', 'State', '']}>
          {brokers.map((broker) => {
            const { name, host, connection } = broker
            return (
              <tr key={name}>
                <td className="min-w-40">{host ? <ResourceLink to={`Broker/${name}`} /> : name}</td>
                <td>
                  {connection && <p className="font-mono text-xs/5">{connection.servers.join(', ')}</p>}
                  <p className="text-muted">{connection?.security ?? 'Not connected'}</p>
                </td>
                <td>{host ? connection && <Sampled {...connection} /> : 'No longer in the catalog'}</td>
                <td>
                  <Actions broker={broker} />
                </td>
              </tr>
            )
          })}
        </Table>
      )}
    </Panel>
  )
}
