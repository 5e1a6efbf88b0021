import { findingOn } from '@/lib/interchange/registry/admit'
import type { Arrival, NumberedVersion } from '@/lib/interchange/registry/translate'
import { chunksOf } from '@/lib/model/chunks'
import type { Finding } from '@/lib/model/finding'
import { appendTo } from '@/lib/model/list-map'
import { counted } from '@/lib/model/prose'
import { splitSubject } from '@/lib/model/subjects'
import type { Context } from '../context'
import type { Queries } from '../database/database'
import { transact } from '../ledger/transact'
import { Refusal } from '../refusal'

/** Stands in SchemaId for an id that is not evseal's to give. New ids are counted on from the highest there. */
const RESERVED = 'reserved'
/** How many ids a followed registry may yet give out. */
const ROOM = 100_000_000
const HIGHEST_RESERVED = 2 ** 31 - ROOM
const AT_ONCE = 500
const MOST_NAMED = 20

export class IdsClash extends Refusal {
  constructor(
    clashes: Finding[],
    readonly freeContext: string,
  ) {
    const message = `${counted(clashes.length, 'version')} of that registry ${clashes.length === 1 ? 'has an id' : 'have ids'} that evseal has given to other schemas, so nothing was imported. In a new context, such as ${freeContext}, it keeps all its ids.`
    super('conflict', message, clashes.slice(0, MOST_NAMED))
  }
}

interface Claim {
  id: number
  version: NumberedVersion
  arrival: Arrival
}

function claimsByContext(arrivals: readonly Arrival[]): Map<string, Claim[]> {
  const claims = new Map<string, Claim[]>()
  for (const arrival of arrivals) {
    const { context } = splitSubject(arrival.name)
    for (const version of arrival.versions) appendTo(claims, context, { id: version.id, version, arrival })
  }
  return claims
}

async function freeContext(db: Queries): Promise<string> {
  for (let number = 1; ; number++) {
    const context = number === 1 ? '.imported' : `.imported-${number}`
    if (!(await db.schemaId.findFirst({ where: { context: { startsWith: context } } }))) return context
  }
}

async function refuseClashes({ db, engine }: Context, arrivals: readonly Arrival[]): Promise<void> {
  const clashes: Finding[] = []
  for (const [context, claims] of claimsByContext(arrivals)) {
    for (const some of chunksOf(claims, AT_ONCE)) {
      const rows = await db.$queryRaw<{ id: number; fingerprint: string }[]>`
        SELECT id, fingerprint FROM "SchemaId"
        WHERE context = ${context} AND id = ANY(${some.map(({ id }) => id)}) AND fingerprint <> ${RESERVED}`
      const given = new Map(rows.map(({ id, fingerprint }) => [id, fingerprint]))
      const shared = some.filter(({ id }) => given.has(id))
      const prints = await engine.run(
        'fingerprints',
        shared.map(({ version }) => version),
      )
      for (const { arrival, version, id } of shared.filter((claim, index) => given.get(claim.id) !== prints[index])) {
        const message = `Its version ${version.version} has the id ${id}, which here stands for another schema.`
        clashes.push(findingOn(arrival, { rule: 'import/id-clash', severity: 'error', message }))
      }
    }
  }
  if (clashes.length > 0) throw new IdsClash(clashes, await freeContext(db))
}

/**
 * Refuses `arrivals` whose ids stand for other schemas here. Then it keeps evseal from giving out any id that `all` of
 * the registry has, or that a followed one has yet to give.
 */
export async function claimIds(
  context: Context,
  arrivals: readonly Arrival[],
  all: readonly Arrival[],
  isFollowed: boolean,
): Promise<void> {
  await refuseClashes(context, arrivals)
  const hasReserved = await transact(context, null, async ({ tx }) => {
    let count = 0
    for (const [name, claims] of claimsByContext(all)) {
      const highest = claims.reduce((most, { id }) => Math.max(most, id), 0)
      const id = isFollowed
        ? Math.max(highest, Math.min(HIGHEST_RESERVED, Math.ceil(highest / ROOM + 0.5) * ROOM))
        : highest
      const data = { context: name, id, fingerprint: RESERVED, guid: RESERVED }
      count += (await tx.schemaId.createMany({ data, skipDuplicates: true })).count
    }
    return count > 0
  })
  // A registration may have slipped in between the check and the reservation.
  if (hasReserved) await refuseClashes(context, arrivals)
}

/** Under the head's lock, in the transaction that gives these ids to the versions for which they were kept. */
export async function releaseIds(tx: Queries, arrivals: readonly Arrival[]): Promise<void> {
  for (const [context, claims] of claimsByContext(arrivals)) {
    const ids = claims.map(({ id }) => id)
    await tx.$executeRaw`DELETE FROM "SchemaId" WHERE context = ${context} AND fingerprint = ${RESERVED} AND id = ANY(${ids})`
  }
}
