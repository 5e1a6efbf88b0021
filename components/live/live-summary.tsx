import type { ReactNode } from 'react'
import { ResourceLink } from '@/components/catalog/resource-link'
import { Badge } from '@/components/ui/badge'
import { Nothing, Panel } from '@/components/ui/panel'
import { Table } from '@/components/ui/table'
import { Time } from '@/components/ui/time'
import type { Output } from '@/lib/client/api-client'
import { numberText } from '@/lib/live/quantities'
import { counted } from '@/lib/model/prose'
import { type BrokerStatus, UnknownSince } from './readings'

export function Sampled({ sampledAt, unknown, partlyUnknown }: Omit<BrokerStatus, 'name'>): ReactNode {
  const cause = unknown ?? partlyUnknown
  return (
    <>
      <Badge tone={cause ? 'warn' : 'good'}>
        {unknown ? (
          <UnknownSince since={unknown.since} />
        ) : (
          <>
            Sampled {partlyUnknown && 'in part'} {sampledAt && <Time at={sampledAt} />}
          </>
        )}
      </Badge>
      {cause && <p className="text-muted mt-1 max-w-80 text-xs">{cause.reason}</p>}
    </>
  )
}

const countText = (count?: number): ReactNode =>
  count === undefined ? <span className="text-muted">Unknown</span> : numberText(count)

/** The connected brokers, and the thresholds that stand crossed on them. */
export function LiveSummary({ live: { brokers, alerts, alertCount } }: { live: Output<'GET /live'> }): ReactNode {
  if (brokers.length === 0) return null
  return (
    <>
      <Panel title="Connected brokers" count={brokers.length}>
        <Table label="Connected brokers" headings={['Broker', 'State', 'Topics', 'Groups', 'Drift']}>
          {brokers.map(({ name, topics, groups, findings, ...status }) => (
            <tr key={name}>
              <td className="min-w-40">
                <ResourceLink to={`Broker/${name}`} />
              </td>
              <td>
                <Sampled {...status} />
              </td>
              <td>{countText(topics)}</td>
              <td>{countText(groups)}</td>
              <td className="whitespace-nowrap">{counted(findings, 'finding')}</td>
            </tr>
          ))}
        </Table>
      </Panel>
      {alertCount > 0 && (
        <Panel title="Thresholds crossed" count={alertCount}>
          <ul className="divide-y text-sm">
            {alerts.map(({ resource, text, since }, index) => (
              <li key={index} className="space-y-1 px-4 py-2.5 wrap-anywhere">
                <ResourceLink
                  to={resource}
                  note={
                    <>
                      crossed <Time at={since} />
                    </>
                  }
                />
                <p className="text-muted">{text}</p>
              </li>
            ))}
          </ul>
          {alertCount > alerts.length && <Nothing>And {counted(alertCount - alerts.length, 'older one')}.</Nothing>}
        </Panel>
      )}
    </>
  )
}
