export const KINDS = [
  'Team',
  'Domain',
  'Broker',
  'Schema',
  'Event',
  'Channel',
  'Service',
  'Source',
  'MigrationPlan',
  'Waiver',
  'Policy',
  'RegistryConfig',
] as const
export type Kind = (typeof KINDS)[number]

/** Names a resource across kinds: `Channel/orders.v1`. The name may itself hold slashes. */
export type ResourceKey = `${Kind}/${string}`

export interface Named {
  kind: Kind
  name: string
}

export function keyOf({ kind, name }: Named): ResourceKey {
  return `${kind}/${name}`
}

export function splitKey(key: ResourceKey): Named {
  const slash = key.indexOf('/')
  return { kind: key.slice(0, slash) as Kind, name: key.slice(slash + 1) }
}

export function isResourceKey(text: string): text is ResourceKey {
  return KINDS.some((kind) => text.startsWith(`${kind}/`) && text.length > kind.length + 1)
}

export function countByKind(resources: Iterable<Named>): Record<Kind, number> {
  const counts = Object.fromEntries(KINDS.map((kind) => [kind, 0])) as Record<Kind, number>
  for (const { kind } of resources) counts[kind] += 1
  return counts
}
