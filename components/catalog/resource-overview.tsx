import type { ReactNode } from 'react'
import { HolderTable, ProgressTable } from '@/components/review/plan-tables'
import { Columns } from '@/components/ui/page'
import { Nothing, Panel } from '@/components/ui/panel'
import { DependentsFact, OwnerFact, type ResourceView } from './common-facts'
import { Documentation } from './documentation'
import { settingsOf, SettingsTable } from './settings-table'

export function ResourceOverview({ view }: { view: ResourceView }): ReactNode {
  const { resource, plan } = view
  const facts = (
    <>
      <OwnerFact view={view} />
      <DependentsFact view={view} />
    </>
  )
  return (
    <Columns aside={facts}>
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
    </Columns>
  )
}
