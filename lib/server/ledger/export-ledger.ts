import * as z from 'zod'
import { ledgerExport, type LedgerLists } from '@/lib/ledger/documents'
import type { LedgerEntry, VersionTerms } from '@/lib/ledger/entry'
import type { Schema } from '@/lib/model/kinds/schema'
import type { Resource } from '@/lib/model/resource'
import type { Queries } from '../database/database'
import { defineInPieces } from '../views/pieces'
import { signedHead } from './get-checkpoint'

const ENTRIES_A_QUERY = 500
const BYTES_A_QUERY = 8 * 1024 * 1024

interface Span {
  start: number
  end: number
}

/** There is one even for an empty ledger, so that each list is begun. */
function spansBelow(size: number): Span[] {
  return Array.from({ length: Math.ceil(size / ENTRIES_A_QUERY) || 1 }, (_, index) => ({
    start: index * ENTRIES_A_QUERY,
    end: Math.min((index + 1) * ENTRIES_A_QUERY, size),
  }))
}

/** Cuts a span further where its revisions are large. */
async function cutBySize(db: Queries, { start, end }: Span): Promise<Span[]> {
  const rows = await db.$queryRaw<{ index: number; bytes: number }[]>`
    SELECT "ledgerIndex" AS index, (SELECT octet_length(body) FROM "Content" c WHERE c.digest = r.digest) AS bytes
    FROM "Revision" r WHERE "ledgerIndex" >= ${start} AND "ledgerIndex" < ${end} ORDER BY "ledgerIndex"`
  const starts = [start]
  let held = 0
  for (const { index, bytes } of rows) {
    if (held > BYTES_A_QUERY) {
      starts.push(index)
      held = 0
    }
    held += bytes
  }
  return starts.map((from, at) => ({ start: from, end: starts[at + 1] ?? end }))
}

async function entriesIn(db: Queries, { start, end }: Span): Promise<LedgerEntry[]> {
  const where = { index: { gte: start, lt: end } }
  const rows = await db.ledgerEntry.findMany({ where, orderBy: { index: 'asc' }, select: { body: true } })
  return rows.map(({ body }) => JSON.parse(body) as LedgerEntry)
}

/** Those that were still current when the ledger had `size` entries. */
async function resourcesIn(db: Queries, { start, end }: Span, size: number): Promise<Resource[]> {
  const rows = await db.$queryRaw<{ body: string }[]>`
    SELECT (SELECT body FROM "Content" c WHERE c.digest = r.digest) AS body FROM "Revision" r
    WHERE r."ledgerIndex" >= ${start} AND r."ledgerIndex" < ${end} AND NOT r.removed AND (
      SELECT later."ledgerIndex" FROM "Revision" later
      WHERE later.key = r.key AND later."ledgerIndex" > r."ledgerIndex" ORDER BY later.key, later."ledgerIndex" LIMIT 1
    ) < ${size} IS NOT TRUE
    ORDER BY r."ledgerIndex"`
  return rows.map(({ body }) => JSON.parse(body) as Resource)
}

type VersionRow = Pick<VersionTerms, 'id' | 'guid' | 'references' | 'supersededAt' | 'withdrawn'> & {
  version: number
  at: Date
  body: string
}

async function versionsIn(db: Queries, { start, end }: Span): Promise<LedgerLists['schemaVersions']> {
  const rows = await db.$queryRaw<VersionRow[]>`
    SELECT v.version, v."schemaId" AS id, v."references", v."supersededAt", v.withdrawn,
      (SELECT guid FROM "SchemaId" i WHERE i.context = v.context AND i.id = v."schemaId") AS guid,
      (SELECT at FROM "Publication" p WHERE p.number = r."publicationNumber") AS at,
      (SELECT body FROM "Content" c WHERE c.digest = r.digest) AS body
    FROM "SchemaVersion" v JOIN "Revision" r USING ("ledgerIndex")
    WHERE v."ledgerIndex" >= ${start} AND v."ledgerIndex" < ${end} AND r."ledgerIndex" >= ${start} AND r."ledgerIndex" < ${end}
    ORDER BY v."ledgerIndex"`
  return rows.map(({ version, at, body, ...stored }) => {
    const { name, text, format, draft, metadata, ruleSet } = JSON.parse(body) as Schema
    const terms = { ...stored, format, draft, metadata, ruleSet, publishedAt: at.toISOString() }
    return { name, version, text, terms }
  })
}

export const exportLedger = defineInPieces({
  summary: 'The whole ledger with the stored catalog, for `evseal verify`',
  permission: 'read',
  input: z.strictObject({}),
  output: ledgerExport,
  async *run(_, { db }) {
    const { checkpoint, keys } = await signedHead(db)
    yield { format: 'evseal-ledger', formatVersion: 1, checkpoint, keys } as const
    const spans: Span[] = []
    for (const span of spansBelow(checkpoint.size)) {
      yield { entries: await entriesIn(db, span) }
      spans.push(...(await cutBySize(db, span)))
    }
    // From the database and not from memory, since the database is what is being checked.
    for (const span of spans) yield { resources: await resourcesIn(db, span, checkpoint.size) }
    for (const span of spans) yield { schemaVersions: await versionsIn(db, span) }
  },
})
