import * as z from 'zod'
import { remoteName } from '@/lib/interchange/registry/placement'
import { name } from '@/lib/model/kinds/common'
import type { Deployment } from '../database/generated/client'
import { found, Refusal } from '../refusal'
import { defineUseCase } from '../use-case'
import { done } from '../views/inputs'
import { approvedVersions } from './approved-versions'
import { findConnection, PRODUCTION, stage, stagedConnections } from './connection'
import { holdingsIn, publishedAs } from './holdings'

export const deployment = z.object({
  connection: z.string(),
  subject: z.string(),
  version: z.int(),
  state: z.enum(['pending', 'refused', 'deployed']).describe('It is deployed once the registry has accepted it.'),
  id: z.int().optional().describe('Its id in that registry.'),
  error: z.string().optional(),
})

export function deploymentOf(row: Deployment): z.infer<typeof deployment> {
  const { connectionName: connection, subject, version, remoteId, lastError } = row
  const state = row.state as z.infer<typeof deployment>['state']
  return { connection, subject, version, state, id: remoteId ?? undefined, error: lastError ?? undefined }
}

export const getSchemaStages = defineUseCase({
  summary: "Which version of a schema each stage's registry held when it was last seen",
  permission: 'read',
  input: z.strictObject({ name }),
  output: z.object({
    stages: z.array(
      z.object({
        connection: z.string(),
        stage,
        holds: z
          .array(
            z.object({
              version: z.int().optional().describe("The catalog's version with this content."),
              remoteVersion: z.int(),
              id: z.int(),
            }),
          )
          .describe('Oldest first.'),
        seenAt: z.string().optional().describe('Absent where nothing is known yet.'),
        failure: z.string().optional(),
        deployment: deployment.optional().describe("Of the catalog's latest version."),
        canDeploy: z.boolean().describe('The latest version is approved, and is neither there nor on its way.'),
      }),
    ),
  }),
  async run({ name: subject }, { db, snapshot: { catalog } }) {
    found(catalog.lastKnown(`Schema/${subject}`), `schema named "${subject}"`)
    const connections = (await stagedConnections(db)).filter((each) => remoteName(subject, each) !== undefined)
    if (connections.length === 0) return { stages: [] }
    const version = catalog.versionsOf(subject).at(-1)?.version ?? 0
    const [held, deployments, approved] = await Promise.all([
      db.heldSubject.findMany({ where: { subject } }),
      db.deployment.findMany({ where: { subject, version } }),
      approvedVersions(db, catalog, { subject, version }),
    ])
    return {
      stages: connections.map((connection) => {
        const row = held.find(({ connectionName }) => connectionName === connection.name)
        const sent = deployments.find(({ connectionName }) => connectionName === connection.name)
        const holds = holdingsIn(row).map((holding) => ({
          version: publishedAs(catalog, subject, holding)?.version,
          remoteVersion: holding.version,
          id: holding.id,
        }))
        const times = [connection.comparedAt, row?.changedAt].flatMap((time) => time?.toISOString() ?? [])
        const isThere = holds.some((holding) => holding.version === version)
        return {
          connection: connection.name,
          stage: connection.stage,
          holds,
          seenAt: times.sort().at(-1),
          failure: connection.failure ?? undefined,
          deployment: sent && deploymentOf(sent),
          canDeploy: connection.stage === PRODUCTION && approved.length > 0 && !isThere && sent?.state !== 'pending',
        }
      }),
    }
  },
})

export const deploySchema = defineUseCase({
  summary:
    "Push a schema's latest version to a production registry again, or one that was approved before it was connected",
  permission: 'propose',
  input: z.strictObject({ name, connection: name }),
  output: done,
  async run({ name: subject, connection: connectionName }, { db, snapshot: { catalog } }) {
    const connection = await findConnection(db, connectionName)
    if (connection.stage !== PRODUCTION || remoteName(subject, connection) === undefined) {
      throw new Refusal('conflict', `${connectionName} is not a production registry for ${subject}.`)
    }
    const { version } = found(catalog.versionsOf(subject).at(-1), `schema named "${subject}"`)
    const [approved] = await approvedVersions(db, catalog, { subject, version })
    if (!approved)
      throw new Refusal(
        'conflict',
        `Version ${version} of ${subject} was not reviewed, so it is not sent to production.`,
      )
    const queued = { state: 'pending', attempts: 0, dueAt: new Date(), lastError: null, remoteId: null }
    await db.deployment.upsert({
      where: { connectionName_subject_version: { connectionName, subject, version } },
      create: { ...approved, ...queued, connectionName },
      update: queued,
    })
    return {}
  },
})
