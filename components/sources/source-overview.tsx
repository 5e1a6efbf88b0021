import type { ReactNode } from 'react'
import { DependentsFact, OwnerFact, type ResourceView } from '@/components/catalog/common-facts'
import { Documentation } from '@/components/catalog/documentation'
import { ResourceLink } from '@/components/catalog/resource-link'
import { ButtonLink } from '@/components/ui/button'
import { Columns } from '@/components/ui/page'
import { Nothing, Panel } from '@/components/ui/panel'
import type { Source } from '@/lib/model/kinds/source'
import { hitListPath } from '@/lib/model/page-paths'
import { eventNamesOf } from '@/lib/sources/membership'
import { Coverage } from './coverage'

export function SourceOverview({ view, source }: { view: ResourceView; source: Source }): ReactNode {
  const { name, description, hitList } = source
  const events = eventNamesOf(source)
  const facts = (
    <>
      <OwnerFact view={view} />
      <DependentsFact view={view} />
    </>
  )
  const open = (
    <ButtonLink isSmall href={hitListPath(name)}>
      Open the hit list
    </ButtonLink>
  )
  return (
    <Columns aside={facts}>
      <Documentation description={description} />
      <Panel title="Hit list" count={hitList?.rows.length} actions={open}>
        {hitList ? (
          <div className="p-4">
            <Coverage rows={hitList.rows} />
          </div>
        ) : (
          <Nothing>It has none, so nothing shows that all of upstream was considered.</Nothing>
        )}
      </Panel>
      <Panel title="Events" count={events.length}>
        {events.length === 0 && <Nothing>None yet.</Nothing>}
        <ul className="divide-y text-sm">
          {events.map((event) => (
            <li key={event} className="px-4 py-2.5">
              <ResourceLink to={`Event/${event}`} />
            </li>
          ))}
        </ul>
      </Panel>
    </Columns>
  )
}
