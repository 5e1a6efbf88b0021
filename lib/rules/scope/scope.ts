import type { Catalog } from '@/lib/model/catalog'
import { keyOf, type Kind, type ResourceKey, splitKey } from '@/lib/model/keys'
import type { Channel } from '@/lib/model/kinds/channel'
import type { Policy } from '@/lib/model/kinds/policy'
import type { Consumption, Production, Service } from '@/lib/model/kinds/service'
import { SETTING_PREFIXES } from '@/lib/model/producer-settings'
import type { Resource, ResourceOf } from '@/lib/model/resource'
import { isKafka, schemasOfEvent } from '@/lib/model/topology'
import { belongsToSource, eventsOfSource } from '@/lib/sources/membership'
import { at, type Place, type Rule } from '../rule'

/** A service's use of a channel that exists. */
export interface Use {
  service: Service
  channel: Channel
  place(...path: (string | number)[]): Place
}

export interface Setting {
  /** Trimmed and in lower case, as Kafka's clients read it. */
  value: string | undefined
  place: Place
}

export interface ScopedProducer extends Use {
  production: Production
  /** The first of these names that is stated; clients spell some settings differently. */
  setting(...names: [string, ...string[]]): Setting
}

export interface ScopedConsumer extends Use {
  consumption: Consumption
  /** Tells it from the service's other consumers. */
  id: string
}

/** The resources that a run of the rules reports on, within the catalog that they belong to. */
export class Scope {
  readonly producers: ScopedProducer[]
  readonly consumers: ScopedConsumer[]

  constructor(
    readonly catalog: Catalog,
    readonly resources: readonly Resource[],
    readonly policy: Policy,
    readonly rules: readonly Rule[],
    /** The catalog before the change, where one is being judged. */
    readonly previous?: Catalog,
  ) {
    const services = this.all('Service')
    this.producers = services.flatMap((service) =>
      this.uses(service, 'produces', service.produces).map(([use, production]) => ({
        ...use,
        production,
        setting: (...names) => {
          const spellings = SETTING_PREFIXES.flatMap((prefix) => names.map((name) => prefix + name))
          const name = spellings.find((candidate) => production.config?.[candidate] !== undefined) ?? names[0]
          return { value: production.config?.[name]?.toString().trim().toLowerCase(), place: use.place('config', name) }
        },
      })),
    )
    this.consumers = services.flatMap((service) =>
      this.uses(service, 'consumes', service.consumes).map(([use, consumption]) => ({
        ...use,
        consumption,
        id: consumption.group ? `${consumption.channel} ${consumption.group}` : consumption.channel,
      })),
    )
  }

  all<K extends Kind>(kind: K): ResourceOf<K>[] {
    return this.resources.filter((resource): resource is ResourceOf<K> => resource.kind === kind)
  }

  isKafka(channel: Channel): boolean {
    return isKafka(this.catalog, channel)
  }

  get topics(): Channel[] {
    return this.all('Channel').filter((channel) => this.isKafka(channel))
  }

  get kafkaProducers(): ScopedProducer[] {
    return this.producers.filter(({ channel }) => this.isKafka(channel))
  }

  get kafkaConsumers(): ScopedConsumer[] {
    return this.consumers.filter(({ channel }) => this.isKafka(channel))
  }

  private uses<Entry extends { channel: string }>(
    service: Service,
    side: string,
    entries: Entry[] = [],
  ): [Use, Entry][] {
    return entries.flatMap((entry, index): [Use, Entry][] => {
      const channel = this.catalog.get('Channel', entry.channel)
      return channel ? [[{ service, channel, place: (...path) => at(service, side, index, ...path) }, entry]] : []
    })
  }
}

/** The subject of a registry config; and what a resource puts under the pack `sources`, or compares there. */
function judgedWith(catalog: Catalog, key: ResourceKey, isChanged: boolean): ResourceKey[] {
  if (key.startsWith('RegistryConfig/') && isChanged) return [`Schema/${splitKey(key).name}`]
  const resource = catalog.byKey(key)
  if (resource?.kind === 'Source' && isChanged) return eventsOfSource(catalog, resource).map(keyOf)
  if (resource?.kind !== 'Event' || !belongsToSource(catalog, resource)) return []
  const manifest: ResourceKey[] = resource.xregistry && isChanged ? [`Source/${resource.xregistry.source}`] : []
  return [...schemasOfEvent(resource).map((name): ResourceKey => `Schema/${name}`), ...manifest]
}

/** What a change touches, and all that depends on that, however far. */
export function affectedKeys(before: Catalog, after: Catalog, changed: Iterable<ResourceKey>): Set<ResourceKey> {
  const isChanged = new Set(changed)
  const affected = new Set(isChanged)
  for (const key of affected) {
    // No rule reads more of a team or a domain than that it exists.
    const isOnlyAName = /^(Team|Domain)\//.test(key) && before.byKey(key) && after.byKey(key)
    for (const related of judgedWith(after, key, isChanged.has(key))) affected.add(related)
    if (!isOnlyAName) for (const dependent of after.dependentsOf(key)) affected.add(keyOf(dependent))
  }
  return affected
}
