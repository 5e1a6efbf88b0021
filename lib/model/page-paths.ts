import { type Kind, KINDS, type ResourceKey, splitKey } from './keys'

/** The first segment of each kind's pages. */
export const SECTIONS: Record<Kind, string> = {
  Event: 'events',
  Schema: 'schemas',
  Channel: 'channels',
  Service: 'services',
  Domain: 'domains',
  Broker: 'brokers',
  Source: 'sources',
  Team: 'teams',
  MigrationPlan: 'plans',
  Waiver: 'waivers',
  Policy: 'policies',
  RegistryConfig: 'registry-configs',
}

export function kindOfSection(section: string): Kind | undefined {
  return KINDS.find((kind) => SECTIONS[kind] === section)
}

export function pagePath(key: ResourceKey): string {
  const { kind, name } = splitKey(key)
  return `/${SECTIONS[kind]}/${encodeURIComponent(name)}`
}

export function hitListPath(source: string): string {
  return `${pagePath(`Source/${source}`)}/hit-list`
}

/** Where a proposal's resource is worked on. A source is mostly its hit list. */
export function editPath(key: ResourceKey): string {
  const { kind, name } = splitKey(key)
  return kind === 'Source' ? hitListPath(name) : `${pagePath(key)}/edit`
}

export function withQuery(path: string, query: Record<string, string | number | undefined>): string {
  const stated = Object.entries(query).flatMap(([name, value]) =>
    value === undefined || value === '' ? [] : [[name, String(value)]],
  )
  return stated.length > 0 ? `${path}?${new URLSearchParams(stated)}` : path
}
