import { LRUCache } from 'lru-cache'
import * as z from 'zod'
import { groupConsumersOf } from '@/lib/live/declared'
import type { Catalog } from '@/lib/model/catalog'
import { isSame } from '@/lib/model/digest'
import type { Edit } from '@/lib/model/edit'
import type { Channel } from '@/lib/model/kinds/channel'
import { resourceKey } from '@/lib/model/kinds/common'
import type { Service } from '@/lib/model/kinds/service'
import { editsOf } from '../proposals/review'
import { findProposal, loadRevision, type StoredRevision } from '../proposals/revision'
import { found } from '../refusal'
import { type Call, defineUseCase } from '../use-case'
import { rowNumber, text } from '../views/inputs'
import { findingsOn, liveBrokers } from './live-brokers'
import { brokerStatus, consumerState, LiveViews, statusOf, topicState } from './views'

const MOST_ALERTS = 100
const MOST_BESIDE_A_DIFF = 20

export async function liveViews({ db, snapshot: { catalog } }: Call): Promise<LiveViews> {
  return new LiveViews(catalog, await liveBrokers(db, catalog))
}

export function liveConsumersOf(views: LiveViews, catalog: Catalog, service: Service): z.infer<typeof consumerState>[] {
  const channels = new Set(service.consumes?.flatMap(({ channel }) => catalog.get('Channel', channel) ?? []))
  return [...channels]
    .filter((channel) => views.brokerOf(channel))
    .flatMap((channel) => groupConsumersOf(catalog, channel))
    .filter((consumer) => consumer.service.name === service.name)
    .map((consumer) => views.consumer(consumer))
}

export const getLive = defineUseCase({
  summary: 'The connected brokers, and the thresholds that stand crossed',
  permission: 'read',
  input: z.strictObject({ broker: text.optional() }),
  output: z.object({
    brokers: z.array(
      brokerStatus.extend({ topics: z.int().optional(), groups: z.int().optional(), findings: z.int() }),
    ),
    alertCount: z.int(),
    alerts: z
      .array(z.object({ resource: resourceKey, text: z.string(), since: z.string() }))
      .describe('The newest, as each was when it was crossed.'),
  }),
  async run({ broker: wanted }, { db, snapshot: { catalog } }) {
    const brokers = [...(await liveBrokers(db, catalog)).values()].filter(({ name }) => name === (wanted ?? name))
    if (brokers.length === 0) return { brokers: [], alertCount: 0, alerts: [] }
    const where = { broker: { in: brokers.map(({ name }) => name) } }
    const alerts = await db.liveAlert.findMany({ where, orderBy: { since: 'desc' }, take: MOST_ALERTS })
    return {
      brokers: brokers.map((broker) => ({
        ...statusOf(broker),
        topics: broker.seen?.topics.size,
        groups: broker.seen?.gaps.has('groups') ? undefined : broker.seen?.groups.size,
        findings: findingsOn(broker).length,
      })),
      alertCount: await db.liveAlert.count({ where }),
      alerts: alerts.map((alert) => ({
        resource: resourceKey.parse(alert.resource),
        text: alert.text,
        since: alert.since.toISOString(),
      })),
    }
  },
})

export const getChannelLive = defineUseCase({
  summary:
    "A channel's topic as the last round saw it: its settings beside the contract, its size, and its consumers' lag",
  permission: 'read',
  input: z.strictObject({ name: text }),
  output: z.object({ live: topicState.optional().describe('Absent where its broker has no connection.') }),
  async run({ name }, call) {
    const channel = found(call.snapshot.catalog.get('Channel', name), `Channel named "${name}"`)
    return { live: (await liveViews(call)).topic(channel) }
  },
})

export const getServiceLive = defineUseCase({
  summary: "A service's lag and dead-letter rate on each channel that it consumes from a connected broker",
  permission: 'read',
  input: z.strictObject({ name: text }),
  output: z.object({ brokers: z.array(brokerStatus), consumers: z.array(consumerState) }),
  async run({ name }, call) {
    const { catalog } = call.snapshot
    const views = await liveViews(call)
    const consumers = liveConsumersOf(views, catalog, found(catalog.get('Service', name), `Service named "${name}"`))
    const brokers = new Set(consumers.flatMap(({ channel }) => views.brokerOf(catalog.get('Channel', channel)) ?? []))
    return { brokers: Array.from(brokers, statusOf), consumers }
  },
})

/** Those whose partition count an edit changes, or on which it adds, changes or removes a consumer. */
function channelsConcerned(catalog: Catalog, { key, resource: after }: Edit): string[] {
  const before = catalog.byKey(key)
  if (before?.kind === 'Channel' && after?.kind === 'Channel')
    return before.partitions?.count === after.partitions?.count ? [] : [after.name]
  const [old = [], proposed = []] = [before, after].map((side) => (side?.kind === 'Service' ? side.consumes : []))
  const isOn = (entries: typeof old, entry: unknown): boolean => entries.some((other) => isSame(other, entry))
  return [...old, ...proposed]
    .filter((entry) => !isOn(old, entry) || !isOn(proposed, entry))
    .map(({ channel }) => channel)
}

/** An open page asks again and again, and a proposal from discovery can hold thousands of resources. */
const proposedStates = new LRUCache<string, { after: Catalog; concerned: Channel[] }>({ max: 20 })

async function proposedState(
  { db, snapshot: { catalog, version } }: Call,
  revision: StoredRevision,
): Promise<{ after: Catalog; concerned: Channel[] }> {
  const cacheKey = `${revision.digest} ${version}`
  const cached = proposedStates.get(cacheKey)
  if (cached) return cached
  const edits = await editsOf(db, {
    ...revision,
    edits: revision.edits.filter(({ key }) => /^(Channel|Service)\//.test(key)),
  })
  const after = catalog.apply(edits)
  const names = new Set(edits.flatMap((edit) => channelsConcerned(catalog, edit)))
  const state = {
    after,
    concerned: [...names].flatMap((name) => after.get('Channel', name) ?? catalog.get('Channel', name) ?? []),
  }
  proposedStates.set(cacheKey, state)
  return state
}

export const getProposalLive = defineUseCase({
  summary:
    'The live state of each topic whose consumers or partition count an open proposal changes, beside what it proposes',
  permission: 'read',
  input: z.strictObject({ id: rowNumber, revision: rowNumber.optional() }),
  output: z.object({ total: z.int(), topics: z.array(topicState) }),
  async run({ id, revision }, call) {
    const { db, snapshot } = call
    const { catalog } = snapshot
    const proposal = await findProposal(db, id)
    const brokers = await liveBrokers(db, catalog)
    if (proposal.state !== 'open' || brokers.size === 0) return { total: 0, topics: [] }
    const { after, concerned } = await proposedState(call, await loadRevision(db, id, revision ?? proposal.revision))
    const [published, proposed] = [new LiveViews(catalog, brokers), new LiveViews(after, brokers)]
    const channels = concerned.filter((channel) => proposed.brokerOf(channel))
    const topics = channels.slice(0, MOST_BESIDE_A_DIFF).flatMap((channel) => {
      const topic = proposed.topic(channel)
      // The lag that a group leaves behind matters as much as that of the group that replaces it.
      const both = [...(published.topic(channel)?.consumers ?? []), ...(topic?.consumers ?? [])]
      const consumers = new Map(both.map((consumer) => [JSON.stringify([consumer.service, consumer.group]), consumer]))
      return topic ? { ...topic, consumers: [...consumers.values()] } : []
    })
    return { total: channels.length, topics }
  },
})
