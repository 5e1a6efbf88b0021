import type { Catalog } from '@/lib/model/catalog'
import type { ResourceKey } from '@/lib/model/keys'
import { linksOf } from '@/lib/model/links'
import { affectedKeys } from '@/lib/rules/scope/scope'

/** A listing draws on what a resource names, and an event's or a schema's also on the channels that carry it. */
export function staleListings(before: Catalog, after: Catalog, changed: ResourceKey[]): Set<ResourceKey> {
  const stale = affectedKeys(before, after, changed)
  const carriers = new Set(changed.some((key) => key.startsWith('Broker/')) ? stale : changed)
  for (const key of carriers) {
    stale.add(key)
    for (const resource of [before.byKey(key), after.byKey(key)]) {
      if (resource?.kind !== 'Channel' && resource?.kind !== 'Event') continue
      for (const { target } of linksOf(resource)) if (/^(Event|Schema)\//.test(target)) carriers.add(target)
    }
  }
  return stale
}
