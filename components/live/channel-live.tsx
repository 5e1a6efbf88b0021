'use client'

import type { ReactNode } from 'react'
import { Callout } from '@/components/ui/callout'
import { Nothing, Panel } from '@/components/ui/panel'
import { Unanswered } from '@/components/ui/unanswered'
import { useApi } from '@/lib/client/hooks'
import { numberText, sizeText } from '@/lib/live/quantities'
import { Charts } from './charts'
import { ConformancePanel } from './conformance-panel'
import { BrokerNote, Figure, POLLING, type Topic } from './readings'
import { ConsumerTable, SettingsComparison } from './topic-tables'

const CAPACITIES = { diskPercent: 'Fullest disk', retentionPercent: 'Of retention.bytes' }

const percentText = (value: number): string => `${numberText(value)}%`

function Figures({ topic }: { topic: Topic }): ReactNode {
  const { records, bytes, deadLettersPerMinute, capacity, broker } = topic
  const figures = [
    { label: 'Records', reading: records },
    { label: 'Size', reading: bytes, format: sizeText },
    ...(deadLettersPerMinute ? [{ label: 'Dead letters a minute', reading: deadLettersPerMinute }] : []),
    ...capacity.map(({ measure, ...figure }) => ({ label: CAPACITIES[measure], format: percentText, ...figure })),
  ]
  return (
    <dl className="grid grid-cols-[repeat(auto-fit,minmax(9rem,1fr))] gap-3">
      {figures.map(({ label, ...figure }) => (
        <div key={label} className="bg-raised rounded-lg border px-4 py-3">
          <dt className="text-muted text-sm">{label}</dt>
          <dd>
            <Figure {...figure} saysWhy={!broker.unknown} className="text-xl tracking-tight" />
          </dd>
        </div>
      ))}
    </dl>
  )
}

export function ChannelLive({ name, range, mayCheck }: { name: string; range?: string; mayCheck: boolean }): ReactNode {
  const query = useApi('GET /channels/:name/live', { name }, POLLING)
  if (!query.isSuccess) return <Unanswered query={query} label="Loading the live state" />
  const topic = query.data.live
  if (!topic)
    return (
      <Callout tone="neutral">A channel is compared with one topic, on its own broker, once that is connected.</Callout>
    )
  return (
    <>
      <BrokerNote broker={topic.broker} />
      {topic.exists === false ? (
        <Callout tone="warn">
          {topic.broker.name} has no topic named {topic.topic}.
        </Callout>
      ) : (
        <Figures topic={topic} />
      )}
      <Panel title="Consumers" count={topic.consumers.length}>
        {topic.consumers.length > 0 ? (
          <ConsumerTable consumers={topic.consumers} by="Service" saysWhy={!topic.broker.unknown} />
        ) : (
          <Nothing>No service names a group that reads it.</Nothing>
        )}
      </Panel>
      <Charts kind="Channel" name={name} range={range} />
      <Panel title="Topic">
        <SettingsComparison topic={topic} contract="Contract" />
        {topic.settingsUnknown && !topic.broker.unknown && (
          <p className="text-muted border-t px-4 py-2.5 text-sm">{topic.settingsUnknown.reason}</p>
        )}
      </Panel>
      {topic.exists && mayCheck && <ConformancePanel name={name} />}
    </>
  )
}
