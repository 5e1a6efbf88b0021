import type { ReactNode } from 'react'
import { Fact } from '@/components/ui/page'
import type { Output } from '@/lib/client/api-client'
import { keyOf, splitKey } from '@/lib/model/keys'
import { ResourceLink } from './resource-link'

export type ResourceView = Output<'GET /resources/:kind/:name'>

const MOST_SHOWN = 25

export function OwnerFact({ view: { resource } }: { view: ResourceView }): ReactNode {
  return (
    <Fact label="Owner">
      {resource.owner ? (
        <ResourceLink to={keyOf({ kind: 'Team', name: resource.owner })} />
      ) : (
        <p className="text-muted">No team yet</p>
      )}
    </Fact>
  )
}

export function DomainFact({ domain }: { domain?: string }): ReactNode {
  return (
    domain && (
      <Fact label="Domain">
        <ResourceLink to={`Domain/${domain}`} />
      </Fact>
    )
  )
}

export function ServicesFact({
  label,
  services,
}: {
  label: string
  services: { service: string; team?: string }[]
}): ReactNode {
  return (
    <Fact label={label}>
      {services.length === 0 && <p className="text-muted">None declared</p>}
      {services.map(({ service, team }, index) => (
        <ResourceLink key={index} to={`Service/${service}`} note={team} />
      ))}
    </Fact>
  )
}

export function Dependents({ view: { dependents, dependentCount } }: { view: ResourceView }): ReactNode {
  return (
    <>
      {dependents.slice(0, MOST_SHOWN).map((key) => (
        <ResourceLink key={key} to={key} note={splitKey(key).kind === 'Waiver' && 'waiver'} />
      ))}
      {dependentCount > MOST_SHOWN && <p className="text-muted">and {dependentCount - MOST_SHOWN} more</p>}
    </>
  )
}

export function DependentsFact({ view }: { view: ResourceView }): ReactNode {
  return (
    view.dependentCount > 0 && (
      <Fact label="Used by">
        <Dependents view={view} />
      </Fact>
    )
  )
}
