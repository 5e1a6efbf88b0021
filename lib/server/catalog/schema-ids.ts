import { chunksOf } from '@/lib/model/chunks'
import { groupBy } from '@/lib/model/list-map'
import type { Queries } from '../database/database'
import type { SchemaId } from '../database/generated/client'
import { pacer } from '../pace'
import { Refusal } from '../refusal'

/** A version in need of an id. One that another registry numbered brings its own. */
export interface Claim extends Pick<SchemaId, 'context' | 'fingerprint'> {
  id?: number
  guid?: string
}

const HIGHEST_ID = 2 ** 31 - 1
const CLAIMS_A_QUERY = 2000

export class IdTaken extends Refusal {
  constructor(id: number) {
    super('conflict', `The id ${id} already stands for another schema, and an id is never given twice.`)
  }
}

function guidOf(fingerprint: string): string {
  return fingerprint.replace(/^(.{8})(.{4})(.{4})(.{4})(.{12}).*/, '$1-$2-$3-$4-$5')
}

interface Assignment {
  ids: Map<Claim, KnownId>
  /** The rows of the ids that are new. */
  fresh: SchemaId[]
}

export type KnownId = Omit<SchemaId, 'context'>

/** The lowest id of each of the claims' fingerprints, the ids that they state, and the context's highest. */
function knownIds(tx: Queries, context: string, claims: Claim[]): Promise<KnownId[]> {
  const fingerprints = claims.map(({ fingerprint }) => fingerprint)
  const stated = claims.flatMap(({ id }) => id ?? [])
  return tx.$queryRaw<KnownId[]>`
    SELECT i.* FROM unnest(${fingerprints}::text[]) AS wanted, LATERAL (
      SELECT id, fingerprint, guid FROM "SchemaId" WHERE context = ${context} AND fingerprint = wanted ORDER BY id + 0 LIMIT 1
    ) i
    UNION SELECT id, fingerprint, guid FROM "SchemaId" WHERE context = ${context} AND id = ANY(${stated})
    UNION (SELECT id, fingerprint, guid FROM "SchemaId" WHERE context = ${context} ORDER BY id DESC LIMIT 1)`
}

async function assignInContext(tx: Queries, context: string, claims: Claim[], assignment: Assignment): Promise<void> {
  const known: KnownId[] = []
  for (const some of chunksOf(claims, CLAIMS_A_QUERY)) known.push(...(await knownIds(tx, context, some)))
  known.sort((first, second) => second.id - first.id)
  const byId = new Map(known.map((row) => [row.id, row]))
  const ids = new Map(known.map(({ id, fingerprint }) => [fingerprint, id]))
  let highest = claims.reduce((most, { id = 0 }) => Math.max(most, id), known[0]?.id ?? 0)

  const pace = pacer()
  for (const claim of claims) {
    const { fingerprint, guid, id = ids.get(fingerprint) ?? ++highest } = claim
    if (id > HIGHEST_ID) throw new Refusal('conflict', `The context ${context} has no ids left. Use another context.`)
    const row = byId.get(id) ?? { id, fingerprint, guid: guid ?? guidOf(fingerprint) }
    if (row.fingerprint !== fingerprint) throw new IdTaken(id)
    if (!byId.has(id)) assignment.fresh.push({ ...row, context })
    byId.set(id, row)
    if (!ids.has(fingerprint)) ids.set(fingerprint, id)
    assignment.ids.set(claim, row)
    await pace()
  }
}

/** Only under the head's lock, which is what keeps an id from being given to two schemas. */
export async function assignSchemaIds(tx: Queries, claims: Claim[]): Promise<Assignment> {
  const assignment: Assignment = { ids: new Map(), fresh: [] }
  for (const [context, own] of groupBy(claims, (claim) => claim.context))
    await assignInContext(tx, context, own, assignment)
  return assignment
}
