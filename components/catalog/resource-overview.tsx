import type { ReactNode } from 'react'
import { HolderTable, ProgressTable } from '@/components/review/plan-tables'
import { Columns } from '@/components/ui/page'
import { Nothing, Panel } from '@/components/ui/panel'
import { type Protocol, protocolNameOf } from '@/lib/model/broker-terms'
import type { Resource } from '@/lib/model/resource'
import { Dependents, OwnerFact, type ResourceView } from './common-facts'
import { Documentation } from './documentation'
import { settingsOf, SettingsTable } from './settings-table'

/** A Pulsar broker is shown as one, and not as the protocol that stands in for it. */
function withOwnProtocol(resource: Resource): Resource {
  if (resource.kind !== 'Broker') return resource
  const { protocolName: _name, ...rest } = resource
  return { ...rest, protocol: protocolNameOf(resource) as Protocol }
}

export function ResourceOverview({ view }: { view: ResourceView }): ReactNode {
  const { plan } = view
  const resource = withOwnProtocol(view.resource)

  return (
    <Columns aside={<OwnerFact view={view} />}>
      <Documentation description={resource.description} />
      {plan && plan.progress.length > 0 && (
        <Panel
          title={`${plan.progress.filter(({ moved }) => moved).length} of ${plan.progress.length} consumers have moved`}
        >
          <ProgressTable moves={plan.progress} />
        </Panel>
      )}
      {plan && plan.holders.length > 0 && (
        <Panel title="Where the data is held">
          <HolderTable holders={plan.holders} />
        </Panel>
      )}
      <Panel title="Details">
        {settingsOf(resource).length > 0 ? (
          <SettingsTable resource={resource} />
        ) : (
          <Nothing>It states nothing beyond its name, owner and description.</Nothing>
        )}
      </Panel>
      {view.dependentCount > 0 && (
        <Panel title="Used by" count={view.dependentCount}>
          <div className="grid gap-x-4 gap-y-1.5 px-4 py-3 text-sm sm:grid-cols-2">
            <Dependents view={view} />
          </div>
        </Panel>
      )}
    </Columns>
  )
}
