'use client'

import type { ReactNode } from 'react'
import { Nothing, Panel } from '@/components/ui/panel'
import { Unanswered } from '@/components/ui/unanswered'
import { useApi } from '@/lib/client/hooks'
import { Charts } from './charts'
import { BrokerNote, POLLING } from './readings'
import { ConsumerTable } from './topic-tables'

export function ServiceLive({ name, range }: { name: string; range?: string }): ReactNode {
  const query = useApi('GET /services/:name/live', { name }, POLLING)
  if (!query.isSuccess) return <Unanswered query={query} label="Loading the live state" />
  const { brokers, consumers } = query.data
  return (
    <>
      {brokers.map((broker) => (
        <BrokerNote key={broker.name} broker={broker} />
      ))}
      <Panel title="Consumes" count={consumers.length}>
        {consumers.length > 0 ? (
          <ConsumerTable consumers={consumers} by="Channel" saysWhy={brokers.some(({ unknown }) => !unknown)} />
        ) : (
          <Nothing>It names no consumer group on a connected broker.</Nothing>
        )}
      </Panel>
      <Charts kind="Service" name={name} range={range} />
    </>
  )
}
