import { schemaSource } from '@/lib/formats/catalog-schemas'
import type { SchemaSource } from '@/lib/formats/format'
import type { HistoryRequest } from '@/lib/formats/history'
import type { Catalog } from '@/lib/model/catalog'
import { toMilliseconds } from '@/lib/model/duration'
import type { Channel } from '@/lib/model/kinds/channel'
import type { Schema } from '@/lib/model/kinds/schema'
import { levelOf } from '@/lib/model/registry-config'
import type { Level } from '@/lib/model/schema-terms'
import { channelsOfSchema, consumersOfSchema } from '@/lib/model/topology'
import { isDevelopment, policyOf } from '../policy'

export function strictest(...levels: Level[]): Level {
  const checks = (direction: string): boolean => levels.some((level) => new RegExp(`^(FULL|${direction})`).test(level))
  const directions = checks('FORWARD') ? (checks('BACKWARD') ? 'FULL' : 'FORWARD') : 'BACKWARD'
  return levels.some((level) => level.endsWith('_TRANSITIVE')) ? `${directions}_TRANSITIVE` : directions
}

/** A compacted topic keeps a record for ever, and an unstated retention might. */
function retentionOf({ retention = 'forever', cleanup }: Channel): number {
  return cleanup === 'compact' ? Infinity : toMilliseconds(retention)
}

function versionsInUse(catalog: Catalog, name: string, now: Date): number[] {
  const pinned = consumersOfSchema(catalog, name).flatMap(({ consumption }) => consumption.version ?? [])
  const channels = channelsOfSchema(catalog, name).flatMap((channel) => [
    channel,
    ...catalog.dependentsOf(`Channel/${channel.name}`, 'Channel'),
  ])
  if (channels.length === 0) return pinned
  const heldSince = now.getTime() - Math.max(...channels.map(retentionOf))
  const held = catalog
    .historyOf(name)
    .filter(({ supersededAt }) => !supersededAt || Date.parse(supersededAt) > heldSince)
  return [...pinned, ...held.map(({ version }) => version)]
}

/**
 * What the next version of a published schema answers to. In production a proposal cannot relax it: the stricter of
 * the two levels holds, NONE counts as BACKWARD, deleted versions still bind, and consumers and retention count as they
 * are and as proposed.
 */
export function bindingHistory(
  before: Catalog,
  published: Schema,
  now: Date,
  proposed = { catalog: before, schema: published },
): Omit<HistoryRequest, 'source'> {
  const { name } = published
  const writers = [published.writers, proposed.schema.writers].includes('open') ? 'open' : published.writers
  const isFree = isDevelopment(policyOf(before), published)
  const live = before.versionsOf(name)
  const binding = isFree ? live : before.historyOf(name).filter((held) => !held.withdrawn || live.includes(held))
  const history = binding.flatMap(({ version }) => {
    const source = schemaSource(before, name, version)
    return source ? [{ version, source: source.writers === writers ? source : { ...source, writers } }] : []
  })
  const proposedLevel = levelOf(proposed.catalog, proposed.schema)
  if (isFree) return { history, level: proposedLevel }

  const inUse = new Set([before, proposed.catalog].flatMap((catalog) => versionsInUse(catalog, name, now)))
  const latest = live.at(-1)?.version
  if (latest !== undefined && latest !== history.at(-1)?.version) inUse.add(latest)
  return { history, level: strictest(levelOf(before, published), proposedLevel), inUse: [...inUse] }
}

/** The schema that a name's next version follows. In development, a subject that was deleted starts afresh. */
export function predecessorOf(catalog: Catalog, name: string): Schema | undefined {
  const known = catalog.lastKnown(`Schema/${name}`)
  if (known?.kind !== 'Schema') return undefined
  return catalog.get('Schema', name) || !isDevelopment(policyOf(catalog), known) ? known : undefined
}

/** A next version has the same kind of writers as those that it is compared with. */
export function withSource(binding: Omit<HistoryRequest, 'source'>, source: SchemaSource): HistoryRequest {
  const writers = binding.history.at(-1)?.source.writers
  return { ...binding, source: source.writers === writers ? source : { ...source, writers } }
}
