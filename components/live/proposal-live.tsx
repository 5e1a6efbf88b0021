'use client'

import type { ReactNode } from 'react'
import { Nothing, Panel } from '@/components/ui/panel'
import { useApi } from '@/lib/client/hooks'
import { counted } from '@/lib/model/prose'
import { BrokerNote, POLLING } from './readings'
import { ConsumerTable, SettingsComparison } from './topic-tables'

/** What runs today, on each topic whose consumers or partition count a proposal changes. */
export function ProposalLive({ id, revision }: { id: number; revision: number }): ReactNode {
  const { data } = useApi('GET /proposals/:id/live', { id, revision }, POLLING)
  if (!data) return null
  const { topics, total } = data
  return (
    <>
      {topics.map((topic) => (
        <Panel key={topic.channel} title={`Live: ${topic.topic}`}>
          <div className="divide-y">
            <div className="px-4 py-2.5">
              <BrokerNote broker={topic.broker} />
            </div>
            <SettingsComparison topic={topic} contract="Proposed" />
            {topic.consumers.length > 0 && (
              <ConsumerTable consumers={topic.consumers} by="Service" saysWhy={!topic.broker.unknown} />
            )}
          </div>
        </Panel>
      ))}
      {total > topics.length && <Nothing>It concerns {counted(total - topics.length, 'more live topic')}.</Nothing>}
    </>
  )
}
