import * as z from 'zod'
import type { Catalog } from '@/lib/model/catalog'
import { keyOf, type ResourceKey } from '@/lib/model/keys'
import { resourceKey } from '@/lib/model/kinds/common'
import { linksOf } from '@/lib/model/links'
import type { Resource } from '@/lib/model/resource'
import { reachOf } from '@/lib/review/reach'
import type { Queries } from '../database/database'
import { found } from '../refusal'
import { defineUseCase } from '../use-case'
import { done, kind, text } from '../views/inputs'

/** What a change to one resource concerns: itself, the events and channels that it describes, their users and domains. */
function concernedBy(catalog: Catalog, changed: Resource): ResourceKey[] {
  const key = keyOf(changed)
  const { channels, producers, consumers } = reachOf(catalog, key)
  const resources = [
    changed,
    ...(changed.kind === 'Schema' ? catalog.dependentsOf(key, 'Event') : []),
    ...(changed.kind === 'Broker' ? catalog.dependentsOf(key, 'Channel') : []),
    ...channels,
  ]
  const described = [...linksOf(changed)]
    .map(({ target }) => target)
    .filter((target) => /^(Event|Channel)\//.test(target))
  return [
    ...[...resources, ...[...producers, ...consumers].map(({ service }) => service)].map(keyOf),
    ...resources.flatMap((resource): ResourceKey[] =>
      'domain' in resource && resource.domain ? [`Domain/${resource.domain}`] : [],
    ),
    ...(changed.kind === 'MigrationPlan' ? [changed.from] : described),
  ]
}

export function concernedKeys(catalog: Catalog, changed: readonly ResourceKey[]): ResourceKey[] {
  return changed.flatMap((key) => catalog.lastKnown(key) ?? []).flatMap((resource) => concernedBy(catalog, resource))
}

export async function followersOf(db: Queries, keys: ResourceKey[]): Promise<string[]> {
  const rows = await db.$queryRaw<{ userId: string }[]>`SELECT DISTINCT "userId" FROM "Follow" WHERE key = ANY(${keys})`
  return rows.map(({ userId }) => userId)
}

export async function followedBy(db: Queries, userId: string): Promise<ResourceKey[]> {
  const rows = await db.follow.findMany({ where: { userId }, orderBy: { key: 'asc' } })
  return rows.map(({ key }) => key as ResourceKey)
}

const named = z.strictObject({ kind, name: text })

export const listFollows = defineUseCase({
  summary: 'The resources that the caller follows',
  permission: 'read',
  input: z.strictObject({}),
  output: z.object({ follows: z.array(resourceKey) }),
  run: async (_, { db, actor, snapshot }) => ({
    follows: (await followedBy(db, actor.id)).filter((key) => snapshot.catalog.byKey(key)),
  }),
})

export const follow = defineUseCase({
  summary: 'Be notified of each publication that concerns a resource',
  permission: 'read',
  input: named,
  output: done,
  async run(input, { db, actor, snapshot }) {
    const key = keyOf(found(snapshot.catalog.byKey(keyOf(input)), `${input.kind} named "${input.name}"`))
    await db.follow.createMany({ data: { userId: actor.id, key }, skipDuplicates: true })
    return {}
  },
})

export const unfollow = defineUseCase({
  summary: 'Stop following a resource',
  permission: 'read',
  input: named,
  output: done,
  async run(input, { db, actor }) {
    await db.follow.deleteMany({ where: { userId: actor.id, key: keyOf(input) } })
    return {}
  },
})
