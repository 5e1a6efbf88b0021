import type { ReactNode } from 'react'
import { Columns, Fact } from '@/components/ui/page'
import { Pagination } from '@/components/ui/pagination'
import { Nothing, Panel } from '@/components/ui/panel'
import { Table } from '@/components/ui/table'
import type { Output } from '@/lib/client/api-client'
import { keyOf } from '@/lib/model/keys'
import type { Channel } from '@/lib/model/kinds/channel'
import { pagePath, withQuery } from '@/lib/model/page-paths'
import { counted } from '@/lib/model/prose'
import { allEntriesOf } from '@/lib/model/topology'
import { DomainFact, OwnerFact, type ResourceView, ServicesFact } from './common-facts'
import { Documentation } from './documentation'
import { linksTo, ResourceLink } from './resource-link'
import { ResourceRows } from './resource-rows'
import { codeOf, sentence, type Term, Terms } from './terms'

type Usage = Output<'GET /channels/:name'>

const ORDERINGS = { none: 'in no promised order', 'per-key': 'in order for each key', strict: 'in strict order' }
const CLEANUPS = { delete: 'then deleted', compact: 'compacted', 'compact,delete': 'compacted, then deleted' }

function termsOf(channel: Channel, { broker, protocol }: Usage): Term[] {
  const { partitions, replication, capacityAlerts: alerts, retention, delivery, ordering, cleanup } = channel
  const access = [broker?.host, broker?.tls ? 'TLS' : broker?.tls === false && 'no TLS', broker?.authentication]
  return [
    ['Address', codeOf(channel.address ?? channel.name)],
    [
      broker ? 'Broker' : 'Protocol',
      broker ? (
        <ResourceLink to={`Broker/${broker.name}`} note={[protocol, ...access].filter(Boolean).join(' · ')} />
      ) : (
        protocol
      ),
    ],
    ['Dead letters of', channel.deadLettersOf && linksTo('Channel', [channel.deadLettersOf])],
    ['Key', codeOf(channel.key)],
    [
      'Delivery',
      sentence(
        delivery?.replaceAll('-', ' '),
        ordering && ORDERINGS[ordering],
        channel.maxDeliveryTime && `within ${channel.maxDeliveryTime}`,
      ),
    ],
    [
      'Partitions',
      partitions && (
        <>
          {partitions.count} <span className="text-muted">{partitions.reason}</span>
        </>
      ),
    ],
    [
      'Replication',
      replication && `${counted(replication.factor, 'copy', 'copies')}, at least ${replication.minInSync} in sync`,
    ],
    ['Retention', sentence(retention && `kept ${retention}`, cleanup && CLEANUPS[cleanup])],
    ['Replay', channel.replay],
    ['Subject naming', codeOf(channel.subjectNaming)],
    ['Residency', channel.residency],
    ['May be read by', linksTo('Team', channel.access)],
    ['Encrypted fields', codeOf(...(channel.encryptedFields ?? []))],
    [
      'Capacity',
      sentence(
        channel.highThroughput && 'high throughput',
        alerts?.diskPercent !== undefined && `alerting at ${alerts.diskPercent}% of disk`,
        alerts?.retentionPercent !== undefined && `alerting at ${alerts.retentionPercent}% of retention`,
        alerts?.notify && `notifying ${alerts.notify}`,
      ),
    ],
  ]
}

/** The messages that are no events, and the events that differ from the rest of the channel. */
function Particulars({ channel }: { channel: Channel }): ReactNode {
  const rows = allEntriesOf(channel)
    .map(({ event, name, description, xregistry, ...settings }) => ({
      event,
      name,
      settings: Object.entries(settings),
    }))
    .filter(({ event, settings }) => !event || settings.length > 0)
  if (rows.length === 0) return null
  return (
    <Panel title="Settings for single messages" count={rows.length}>
      <Table label="Messages" headings={['Message', 'Settings']}>
        {rows.map(({ event, name, settings }, index) => (
          <tr key={index}>
            <td className="w-2/5 min-w-48">{event ? <ResourceLink to={`Event/${event}`} /> : name}</td>
            <td className="wrap-anywhere">{codeOf(...settings.map(([key, value]) => `${key}: ${value}`))}</td>
          </tr>
        ))}
      </Table>
    </Panel>
  )
}

export function ChannelOverview({
  view,
  channel,
  usage,
  page,
}: {
  view: ResourceView
  channel: Channel
  usage: Usage
  page?: string
}): ReactNode {
  const facts = (
    <>
      <OwnerFact view={view} />
      <DomainFact domain={channel.domain} />
      <ServicesFact label="Producers" services={usage.producers} />
      <ServicesFact label="Consumers" services={usage.consumers} />
      {usage.deadLetters.length > 0 && <Fact label="Dead letters">{linksTo('Channel', usage.deadLetters)}</Fact>}
    </>
  )
  return (
    <Columns aside={facts}>
      <Documentation description={channel.description} />
      {!channel.deadLettersOf && (
        <Panel title="Events" count={usage.eventCount}>
          {usage.eventCount > 0 ? <ResourceRows rows={usage.events} /> : <Nothing>It carries no event yet.</Nothing>}
        </Panel>
      )}
      <Pagination
        page={page}
        total={usage.eventCount}
        hrefOf={(number) => withQuery(pagePath(keyOf(channel)), { page: number })}
      />
      <Panel title="Contract">
        <Terms terms={termsOf(channel, usage)} />
      </Panel>
      <Particulars channel={channel} />
    </Columns>
  )
}
