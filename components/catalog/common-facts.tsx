import type { ReactNode } from 'react'
import { Link } from '@/components/ui/link'
import { Fact } from '@/components/ui/page'
import type { Output } from '@/lib/client/api-client'
import { keyOf, splitKey } from '@/lib/model/keys'
import { SECTIONS, withQuery } from '@/lib/model/page-paths'
import { KIND_LOOKS } from './kinds'
import { ResourceLink } from './resource-link'

export type ResourceView = Output<'GET /resources/:kind/:name'>

const MOST_SHOWN = 25

export function OwnerFact({ view: { resource } }: { view: ResourceView }): ReactNode {
  if (resource.kind === 'Team') return null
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

export function DependentsFact({ view: { resource, dependents, dependentCount } }: { view: ResourceView }): ReactNode {
  if (resource.kind === 'Team') {
    return (
      <Fact label="Owns">
        {(['Event', 'Channel', 'Service'] as const).map((kind) => (
          <Link
            key={kind}
            href={withQuery(`/${SECTIONS[kind]}`, { owner: resource.name })}
            className="hover:text-accent block font-medium hover:underline"
          >
            {KIND_LOOKS[kind].plural}
          </Link>
        ))}
      </Fact>
    )
  }
  if (dependentCount === 0) return null
  return (
    <Fact label="Used by">
      {dependents.slice(0, MOST_SHOWN).map((key) => (
        <ResourceLink key={key} to={key} note={splitKey(key).kind === 'Waiver' && 'waiver'} />
      ))}
      {dependentCount > MOST_SHOWN && <p className="text-muted">and {dependentCount - MOST_SHOWN} more</p>}
    </Fact>
  )
}
