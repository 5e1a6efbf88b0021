import * as z from 'zod'
import { resourceToYaml } from '@/lib/interchange/catalog-files/resource-yaml'
import { digestOf } from '@/lib/model/digest'
import { keyOf } from '@/lib/model/keys'
import { resourceKey } from '@/lib/model/kinds/common'
import { resource } from '@/lib/model/resource'
import { judgePublished } from '@/lib/review/judge'
import { holdersOf, progressOf } from '@/lib/review/plan-progress'
import { isDevelopment, policyOf } from '@/lib/rules/policy'
import { findingsAbout, liveBrokersOf } from '../live/live-brokers'
import { found } from '../refusal'
import { defineUseCase } from '../use-case'
import { findings, holder } from '../views/engine'
import { kind, text } from '../views/inputs'
import { revisionRow, revisionsOf } from './get-history'

const MOST_DEPENDENTS = 200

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
