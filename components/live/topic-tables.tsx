import type { ReactNode } from 'react'
import { ResourceLink } from '@/components/catalog/resource-link'
import { Badge } from '@/components/ui/badge'
import { Table } from '@/components/ui/table'
import { Figure, type Topic, UnknownSince } from './readings'

const SETTINGS = {
  partitions: 'Partitions',
  replication: 'Replicas',
  minInSync: 'Least in sync',
  retention: 'Retention',
  cleanup: 'Cleanup',
}

export function SettingsComparison({
  topic,
  contract,
}: {
  topic: Topic
  contract: 'Contract' | 'Proposed'
}): ReactNode {
  return (
    <Table label={`Settings of ${topic.topic}`} whenNarrow="columns" headings={['Setting', contract, 'On the broker']}>
      {topic.settings.map(({ setting, declared, actual, differs }) => (
        <tr key={setting}>
          <td className="text-muted w-1/3">{SETTINGS[setting]}</td>
          <td className="w-1/4">{declared ?? <span className="text-muted">Not stated</span>}</td>
          <td>
            {actual === undefined ? (
              <span className="text-muted">
                {topic.exists === false ? 'No such topic' : <UnknownSince since={topic.settingsUnknown?.since} />}
              </span>
            ) : (
              <span className="flex flex-wrap items-center gap-x-2">
                {actual}
                {differs && <Badge tone="warn">Differs</Badge>}
                {setting === 'replication' && Number(topic.inSyncReplicas) < Number(actual) && (
                  <Badge tone="bad">{topic.inSyncReplicas} in sync</Badge>
                )}
              </span>
            )}
          </td>
        </tr>
      ))}
    </Table>
  )
}

interface ConsumerTableProps {
  consumers: Topic['consumers']
  /** What tells the rows apart. */
  by: 'Service' | 'Channel'
  saysWhy: boolean
}

export function ConsumerTable({ consumers, by, saysWhy }: ConsumerTableProps): ReactNode {
  return (
    <Table label="Lag" headings={[by, 'Group', 'Lag', 'Dead letters a minute']}>
      {consumers.map(({ service, channel, group, groupState, lag, lagLimit, deadLetters }, index) => (
        <tr key={index}>
          <td className="min-w-48">
            <ResourceLink to={`${by}/${by === 'Service' ? service : channel}`} />
          </td>
          <td>
            <span className="flex flex-wrap items-center gap-x-2">
              <span className="font-mono text-xs/5">{group}</span>
              {groupState === 'Empty' && <Badge tone="warn">No members</Badge>}
              {groupState?.includes('Rebalance') && <Badge>Rebalancing</Badge>}
            </span>
          </td>
          <td className="min-w-36">
            <Figure reading={lag} limit={lagLimit} saysWhy={saysWhy} />
          </td>
          <td className="min-w-36">
            {deadLetters ? (
              <Figure reading={deadLetters.perMinute} limit={deadLetters.limit} saysWhy={saysWhy} />
            ) : (
              <span className="text-muted">No channel</span>
            )}
          </td>
        </tr>
      ))}
    </Table>
  )
}
