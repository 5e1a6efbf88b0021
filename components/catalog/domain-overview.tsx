import type { ReactNode } from 'react'
import type { MapView } from '@/components/map/map-view'
import { Columns, Fact } from '@/components/ui/page'
import { OwnerFact, type ResourceView } from './common-facts'
import { Documentation } from './documentation'
import { Holdings } from './holdings'
import { linksTo } from './resource-link'

export function DomainOverview({ view, map: { nodes, edges } }: { view: ResourceView; map: MapView }): ReactNode {
  const { name, description } = view.resource
  const neighbours = (end: 'from' | 'to'): ReactNode => {
    const others = nodes.filter(
      ({ id, kind, page }) => kind === 'domain' && page && edges.some((edge) => edge[end] === id),
    )
    return (
      linksTo(
        'Domain',
        others.map((other) => other.name),
      ) || <p className="text-muted">No other domain</p>
    )
  }
  const facts = (
    <>
      <OwnerFact view={view} />
      <Fact label="Receives from">{neighbours('from')}</Fact>
      <Fact label="Sends to">{neighbours('to')}</Fact>
    </>
  )
  return (
    <Columns aside={facts}>
      <Documentation description={description} />
      <Holdings of={{ domain: name }} />
    </Columns>
  )
}
