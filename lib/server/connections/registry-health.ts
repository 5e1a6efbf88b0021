import * as z from 'zod'
import type { Finding } from '@/lib/model/finding'
import { defineUseCase } from '../use-case'
import { findings } from '../views/engine'
import { PRODUCTION } from './connection'
import { holdingsIn, publishedAs } from './holdings'
import { deployment, deploymentOf } from './schema-stages'

const MOST_LISTED = 1000

export const getRegistryHealth = defineUseCase({
  summary: 'Where production and followed registries differ from the catalog',
  permission: 'read',
  input: z.strictObject({}),
  output: z.object({
    registries: z.array(
      z.object({
        connection: z.string(),
        isProduction: z.boolean(),
        comparedAt: z.string().optional().describe('Absent until it has been read.'),
        failure: z.string().optional(),
        unreceiptedCount: z.int(),
        unreceipted: z
          .array(z.object({ subject: z.string(), version: z.int(), id: z.int(), isInCatalog: z.boolean() }))
          .describe(`Live versions, in that registry's numbers, that evseal never published. At most ${MOST_LISTED}.`),
        undeployed: z
          .array(deployment)
          .describe('Approved versions that it has refused, or that have failed to reach it.'),
        notFollowed: findings,
      }),
    ),
  }),
  async run(_, { db, snapshot: { catalog } }) {
    const connections = await db.connection.findMany({
      where: { OR: [{ stage: PRODUCTION }, { import: { follows: true } }] },
      orderBy: [{ stage: 'asc' }, { name: 'asc' }],
      include: {
        import: { select: { behind: true } },
        held: { where: { hasStrays: true }, orderBy: { subject: 'asc' } },
        deployments: { where: { state: { in: ['pending', 'refused'] }, lastError: { not: null } }, take: MOST_LISTED },
      },
    })
    return {
      registries: connections.map(({ name, stage, comparedAt, failure, held, deployments, import: job }) => {
        const unreceipted = held.flatMap((row) => {
          const { subject } = row
          return holdingsIn(row)
            .filter((holding) => holding.isStray && !publishedAs(catalog, subject, holding))
            .map(({ version, id }) => ({ subject, version, id, isInCatalog: !!catalog.get('Schema', subject) }))
        })
        return {
          connection: name,
          isProduction: stage === PRODUCTION,
          comparedAt: comparedAt?.toISOString(),
          failure: failure ?? undefined,
          unreceiptedCount: unreceipted.length,
          unreceipted: unreceipted.slice(0, MOST_LISTED),
          undeployed: deployments.map(deploymentOf),
          notFollowed: (JSON.parse(job?.behind ?? '[]') as Finding[]).slice(0, MOST_LISTED),
        }
      }),
    }
  },
})
