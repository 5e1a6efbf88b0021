import type { Catalog } from '@/lib/model/catalog'
import { keyOf } from '@/lib/model/keys'
import type { Event } from '@/lib/model/kinds/event'
import type { Source } from '@/lib/model/kinds/source'
import type { Resource } from '@/lib/model/resource'
import { entriesOf } from '@/lib/model/topology'

/** Whether it came from a manifest, or is an event that a hit list keeps, or such an event's schema or channel. */
export function belongsToSource(catalog: Catalog, resource: Resource): boolean {
  if (resource.kind === 'Source' || ('xregistry' in resource && resource.xregistry)) return true
  const isKept = (event: string): boolean => catalog.dependentsOf(`Event/${event}`, 'Source').length > 0
  if (resource.kind === 'Event') return isKept(resource.name)
  if (resource.kind === 'Channel') return entriesOf(resource).some(({ event }) => isKept(event))
  return (
    resource.kind === 'Schema' &&
    catalog.dependentsOf(keyOf(resource), 'Event').some((event) => belongsToSource(catalog, event))
  )
}

export function eventNamesOf({ xregistry, hitList }: Source): string[] {
  const names = [
    ...(xregistry?.events ?? []).map(({ name }) => name),
    ...(hitList?.rows ?? []).flatMap(({ keep = [] }) => keep),
  ]
  return [...new Set(names)]
}

export function eventsOfSource(catalog: Catalog, source: Source): Event[] {
  return eventNamesOf(source).flatMap((name) => catalog.get('Event', name) ?? [])
}
