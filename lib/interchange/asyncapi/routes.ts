import type { Catalog } from '@/lib/model/catalog'
import type { JsonObject } from '@/lib/model/json'
import type { Channel, ChannelEntry } from '@/lib/model/kinds/channel'
import { allEntriesOf, topicNameOf, type Entry } from '@/lib/model/topology'

/** Entries that travel the same way. In MQTT, one channel of the catalog has many. */
export interface Route extends Pick<ChannelEntry, 'qos' | 'retain'> {
  address: string
  entries: Entry[]
}

/** A dead-letter channel that lists nothing carries what its primary does. */
function carriedBy(catalog: Catalog, channel: Channel): Entry[] {
  const own = allEntriesOf(channel)
  const primary = own.length === 0 ? catalog.get('Channel', channel.deadLettersOf) : undefined
  if (!primary) return own
  return allEntriesOf(primary).map((entry) => ({ ...entry, key: entry.key ?? primary.key, address: undefined }))
}

export function routesOf(catalog: Catalog, channel: Channel, events: readonly string[] | undefined): Route[] {
  const usual = topicNameOf(channel)
  const routes = new Map<string, Route>()
  for (const entry of carriedBy(catalog, channel)) {
    if (events && !events.includes(entry.event ?? '')) continue
    const { address = usual, qos, retain } = entry
    const identity = JSON.stringify([address, qos, retain])
    if (!routes.get(identity)?.entries.push(entry)) routes.set(identity, { address, qos, retain, entries: [entry] })
  }
  return routes.size > 0 ? [...routes.values()] : [{ address: usual, entries: [] }]
}

/** AsyncAPI declares each variable of an address, and allows no wildcard, query or fragment in one. */
export function addressOf(template: string): { address: string | null; parameters?: JsonObject } {
  if (template === '') return { address: null }
  const parameters = new Map<string, JsonObject>()
  const declare = (name: string, description: string): string => {
    parameters.set(name, { description })
    return `{${name}}`
  }
  const address = template.replace(
    /\{([^{}]+)\}|(?<=^|\/)(\+(?=\/|$)|#$)|[?#{}]/g,
    (match, variable?: string, wildcard?: string) => {
      if (variable) return declare(variable.replace(/[^\w-]/g, '_'), `The value of \`${variable}\`.`)
      if (wildcard === '+') return declare(`level${parameters.size + 1}`, 'Any one level: the wildcard `+`.')
      return wildcard ? declare('levels', 'Any number of levels: the wildcard `#`.') : encodeURIComponent(match)
    },
  )
  return parameters.size > 0 ? { address, parameters: Object.fromEntries(parameters) } : { address }
}
