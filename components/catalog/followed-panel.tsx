import type { ReactNode } from 'react'
import { Panel } from '@/components/ui/panel'
import type { ResourceKey } from '@/lib/model/keys'
import { ResourceLink } from './resource-link'

export function FollowedPanel({ follows }: { follows: ResourceKey[] }): ReactNode {
  if (follows.length === 0) return null
  return (
    <Panel title="Following" count={follows.length}>
      <div className="flex flex-wrap gap-x-6 gap-y-2 px-4 py-3 text-sm">
        {follows.map((key) => (
          <ResourceLink key={key} to={key} />
        ))}
      </div>
    </Panel>
  )
}
