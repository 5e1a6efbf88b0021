import * as z from 'zod'
import { resourceToYaml } from '@/lib/interchange/catalog-files/resource-yaml'
import { PUBLISH_MODES, type PublishMode } from '@/lib/ledger/entry'
import { digestOf } from '@/lib/model/digest'
import { keyOf, type ResourceKey } from '@/lib/model/keys'
import { resourceKey } from '@/lib/model/kinds/common'
import { resource } from '@/lib/model/resource'
import { judgePublished } from '@/lib/review/judge'
import { holdersOf, progressOf } from '@/lib/review/plan-progress'
import { isDevelopment, policyOf } from '@/lib/rules/policy'
import type { Queries } from '../database/database'
import { findingsAbout, liveBrokersOf } from '../live/live-brokers'
import { found } from '../refusal'
import { defineUseCase } from '../use-case'
import { findings, holder } from '../views/engine'
import { kind, text } from '../views/inputs'

const MOST_REVISIONS = 100
const MOST_DEPENDENTS = 200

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

export const getResource = defineUseCase({
  summary: 'A resource, with its findings, its history and what refers to it',
  permission: 'read',
  input: z.strictObject({ kind, name: text }),
  output: z.object({
    resource,
    digest: z.string(),
    yaml: z.string(),
    isDevelopment: z.boolean(),
    isFollowed: z.boolean(),
    isLive: z.boolean().describe('It is a connected broker, or is on one.'),
    findings,
    revisions: z.array(revisionRow),
    dependents: z.array(resourceKey),
    dependentCount: z.int(),
    plan: z
      .object({
        progress: z.array(
          z.object({
            service: z.string(),
            team: z.string().optional(),
            part: z.string().optional(),
            moved: z.boolean(),
          }),
        ),
        holders: z.array(holder),
      })
      .optional(),
  }),
  async run(named, { db, actor, snapshot: { catalog } }) {
    const key = keyOf(named)
    const held = found(catalog.byKey(key), `${named.kind} named "${named.name}"`)
    const dependents = catalog.dependentsOf(key).map(keyOf)
    const brokers = await liveBrokersOf(db, catalog, held)
    return {
      resource: held,
      digest: digestOf(held),
      yaml: resourceToYaml(held),
      isDevelopment: isDevelopment(policyOf(catalog), held),
      isFollowed: (await db.follow.count({ where: { userId: actor.id, key } })) > 0,
      findings: [
        ...judgePublished(catalog, new Date(), [held]),
        ...brokers.flatMap((broker) => findingsAbout(broker, key)),
      ],
      isLive: brokers.length > 0,
      revisions: await revisionsOf(db, key),
      dependents: dependents.sort().slice(0, MOST_DEPENDENTS),
      dependentCount: dependents.length,
      plan:
        held.kind === 'MigrationPlan'
          ? { progress: progressOf(catalog, held), holders: held.legal ? holdersOf(catalog, held) : [] }
          : undefined,
    }
  },
})
