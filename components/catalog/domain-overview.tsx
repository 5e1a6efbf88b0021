import type { ReactNode } from 'react'
import type { MapView } from '@/components/map/map-view'
import { ButtonLink } from '@/components/ui/button'
import { Columns, Fact } from '@/components/ui/page'
import { Nothing, Panel } from '@/components/ui/panel'
import type { Output } from '@/lib/client/api-client'
import type { Kind } from '@/lib/model/keys'
import { SECTIONS, withQuery } from '@/lib/model/page-paths'
import { OwnerFact, type ResourceView } from './common-facts'
import { Documentation } from './documentation'
import { KIND_LOOKS } from './kinds'
import { linksTo } from './resource-link'
import { ResourceRows } from './resource-list'

interface DomainOverviewProps {
  view: ResourceView
  map: MapView
  holdings: (Output<'GET /resources/:kind'> & { kind: Kind })[]
}

export function DomainOverview({ view, map: { nodes, edges }, holdings }: DomainOverviewProps): ReactNode {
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
      {holdings.map(({ kind, rows, matches }) => (
        <Panel
          key={kind}
          title={KIND_LOOKS[kind].plural}
          count={matches}
          actions={
            matches > rows.length && (
              <ButtonLink isSmall href={withQuery(`/${SECTIONS[kind]}`, { domain: name })}>
                See all
              </ButtonLink>
            )
          }
        >
          {rows.length > 0 ? <ResourceRows rows={rows} /> : <Nothing>None yet.</Nothing>}
        </Panel>
      ))}
    </Columns>
  )
}
