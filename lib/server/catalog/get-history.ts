import * as z from 'zod'
import { PUBLISH_MODES, type PublishMode } from '@/lib/ledger/entry'
import { keyOf, type ResourceKey } from '@/lib/model/keys'
import type { Queries } from '../database/database'
import { found } from '../refusal'
import { defineUseCase } from '../use-case'
import { kind, text } from '../views/inputs'

const MOST_REVISIONS = 100

export const revisionRow = z.object({
  ledgerIndex: z.int(),
  at: z.string(),
  mode: z.enum(PUBLISH_MODES),
  removed: z.boolean(),
  version: z.int().optional(),
  by: z.string().optional(),
  approvers: z.array(z.string()),
  proposal: z.object({ id: z.int(), title: z.string() }).optional(),
})

interface HistoryRow {
  ledgerIndex: number
  removed: boolean
  at: Date
  mode: PublishMode
  version: number | null
  by: string | null
  approvers: string[]
  proposal: { id: number; title: string } | null
}

/** Newest first. Every page asks, so it is one query, where Prisma's relations would make five. */
export async function revisionsOf(db: Queries, key: ResourceKey): Promise<z.infer<typeof revisionRow>[]> {
  const rows = await db.$queryRaw<HistoryRow[]>`
    SELECT r."ledgerIndex", r.removed, p.at, p.mode,
      (SELECT version FROM "SchemaVersion" v WHERE v."ledgerIndex" = r."ledgerIndex") AS version,
      (SELECT name FROM "User" WHERE id = p."actorId") AS by,
      ARRAY(
        SELECT coalesce((SELECT name FROM "User" WHERE id = approver), approver) FROM unnest(p."approverIds") approver
      ) AS approvers,
      (SELECT json_build_object('id', id, 'title', title) FROM "Proposal" WHERE "publicationNumber" = p.number) AS proposal
    FROM "Revision" r JOIN "Publication" p ON p.number = r."publicationNumber"
    WHERE r.key = ${key}
    ORDER BY r."ledgerIndex" DESC
    LIMIT ${MOST_REVISIONS}`
  return rows.map(({ at, version, by, proposal, ...row }) => ({
    ...row,
    at: at.toISOString(),
    version: version ?? undefined,
    by: by ?? undefined,
    proposal: proposal ?? undefined,
  }))
}

export const getHistory = defineUseCase({
  summary: "A resource's latest revisions, newest first, also once it is removed",
  permission: 'read',
  input: z.strictObject({ kind, name: text }),
  output: z.object({ revisions: z.array(revisionRow) }),
  async run(named, { db, snapshot: { catalog } }) {
    found(catalog.lastKnown(keyOf(named)), `${named.kind} named "${named.name}"`)
    return { revisions: await revisionsOf(db, keyOf(named)) }
  },
})
