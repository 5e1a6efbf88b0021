import * as z from 'zod'
import { RemoteError } from '@/lib/interchange/registry/client'
import { Mirror, type Verdict } from '@/lib/interchange/registry/mirror'
import { remoteName } from '@/lib/interchange/registry/placement'
import type { Catalog } from '@/lib/model/catalog'
import { effectiveEdits } from '@/lib/model/edit'
import { name } from '@/lib/model/kinds/common'
import type { SchemaVersion } from '@/lib/model/schema-version'
import { isDevelopment, policyOf } from '@/lib/rules/policy'
import { affectedKeys } from '@/lib/rules/scope/scope'
import type { Connection, Proposal } from '../database/generated/client'
import { transact } from '../ledger/transact'
import { editsOf } from '../proposals/review'
import { findOpenProposal, findProposal, loadRevision, staleKeysOf } from '../proposals/revision'
import { found, Refusal } from '../refusal'
import { type Call, defineUseCase } from '../use-case'
import { rowNumber } from '../views/inputs'
import { approvedVersions } from './approved-versions'
import { accessTo, findConnection, PRODUCTION, stage, stagedConnections } from './connection'
import { noteHoldings } from './holdings'
import { withRegistry } from './reach'
import { deployment, deploymentOf } from './schema-stages'

const VERDICT_SECONDS = 15

const trialResult = z.object({
  subject: z.string(),
  place: z.object({ version: z.int(), id: z.int() }).optional().describe('Where the registry now holds it.'),
  error: z.string().optional(),
})
type TrialResult = z.infer<typeof trialResult>

interface Proposed {
  after: Catalog
  isStale: boolean
  /** The versions that publishing would make, and that concern a registry. */
  versionsFor(connection: Connection): [subject: string, version: SchemaVersion][]
}

async function proposedVersions(
  { db, snapshot: { catalog } }: Call,
  { id, revision: number }: Proposal,
): Promise<Proposed> {
  const revision = await loadRevision(db, id, number)
  const edits = effectiveEdits(catalog, await editsOf(db, revision))
  const after = catalog.apply(edits)
  const schemas = [...affectedKeys(catalog, after, new Set(edits.map(({ key }) => key)))]
    .map((key) => after.byKey(key))
    .filter((resource) => resource?.kind === 'Schema')
  return {
    after,
    isStale: staleKeysOf(catalog, revision).length > 0,
    versionsFor: (connection) =>
      schemas
        .filter((schema) => connection.stage !== PRODUCTION || !isDevelopment(policyOf(catalog), schema))
        .filter((schema) => remoteName(schema.name, connection) !== undefined)
        .flatMap((schema) =>
          after
            .historyOf(schema.name)
            .slice(catalog.historyOf(schema.name).length)
            .map((version): [string, SchemaVersion] => [schema.name, version]),
        ),
  }
}

export const getProposalStages = defineUseCase({
  summary: 'The registries that a proposal concerns, with its trials and deployments. It asks none of them',
  permission: 'read',
  input: z.strictObject({ id: rowNumber }),
  output: z.object({
    stages: z.array(
      z.object({
        connection: z.string(),
        stage,
        trial: z.object({ revision: z.int(), at: z.string(), results: z.array(trialResult) }).optional(),
        deployments: z.array(deployment),
      }),
    ),
  }),
  async run({ id }, call) {
    const { db } = call
    const [proposal, connections] = await Promise.all([findProposal(db, id), stagedConnections(db)])
    if (connections.length === 0) return { stages: [] }
    const { state, publicationNumber } = proposal
    const proposed = state === 'open' ? await proposedVersions(call, proposal) : undefined
    const trials = await db.trial.findMany({ where: { proposalId: id } })
    const published =
      publicationNumber === null
        ? []
        : await approvedVersions(db, call.snapshot.catalog, { revision: { publicationNumber } })
    const sent = await db.deployment.findMany({
      where: { ledgerIndex: { in: published.map(({ ledgerIndex }) => ledgerIndex) } },
    })

    const stages = connections.flatMap((connection) => {
      const isOwn = ({ connectionName }: { connectionName: string }): boolean => connectionName === connection.name
      const tried = trials.find(isOwn)
      const trial = tried && {
        revision: tried.revision,
        at: tried.at.toISOString(),
        results: JSON.parse(tried.results) as TrialResult[],
      }
      const isAboutToQueue = connection.stage === PRODUCTION && connection.pushedThrough < (publicationNumber ?? 0)
      const deployments = isAboutToQueue
        ? published
            .filter(({ subject }) => remoteName(subject, connection) !== undefined)
            .map(({ subject, version }) => ({
              connection: connection.name,
              subject,
              version,
              state: 'pending' as const,
            }))
        : sent.filter(isOwn).map(deploymentOf)
      const isConcerned = trial || deployments.length > 0 || proposed?.versionsFor(connection).length
      return isConcerned ? { connection: connection.name, stage: connection.stage, trial, deployments } : []
    })
    return { stages }
  },
})

const target = z.strictObject({ id: rowNumber, connection: name, revision: rowNumber.optional() })

export const getRegistryVerdict = defineUseCase({
  summary: 'Ask a registry whether it would take the versions of a proposal. It writes nothing there',
  permission: 'read',
  input: target,
  output: z.object({
    verdicts: z.array(
      z.object({
        subject: z.string(),
        verdict: z.enum(['accepts', 'refuses', 'unknown']),
        reasons: z.array(z.string()),
      }),
    ),
  }),
  async run({ id, connection: connectionName, revision }, call) {
    const staged = (await stagedConnections(call.db)).find((each) => each.name === connectionName)
    const connection = found(staged, `stage connected as "${connectionName}"`)
    const { after, versionsFor } = await proposedVersions(call, await findOpenProposal(call.db, id, revision))
    const signal = AbortSignal.timeout(VERDICT_SECONDS * 1000)
    const late = (error: unknown): Verdict => {
      if (!signal.aborted) throw error
      return { verdict: 'unknown', reasons: [`It had not answered after ${VERDICT_SECONDS} s.`] }
    }
    return withRegistry(accessTo(call, connection), { signal, attempts: 2 }, async (client) => {
      const mirror = new Mirror(client, after, connection)
      const verdicts = []
      for (const [subject, version] of versionsFor(connection)) {
        verdicts.push({ subject, ...(await mirror.judge(subject, version).catch(late)) })
      }
      return { verdicts }
    })
  },
})

export const tryProposal = defineUseCase({
  summary: "Register a proposal's versions in the registry of a stage other than production",
  permission: 'propose',
  input: target,
  output: z.object({ results: z.array(trialResult) }),
  async run({ id, connection: connectionName, revision: seen }, call) {
    const connection = await findConnection(call.db, connectionName)
    if (!connection.stage || connection.stage === PRODUCTION) {
      const why = connection.stage
        ? 'is production, which only approved versions reach'
        : 'has no stage, and is only read from'
      throw new Refusal('forbidden', `${connectionName} ${why}.`)
    }
    const proposal = await findOpenProposal(call.db, id, seen)
    const { after, isStale, versionsFor } = await proposedVersions(call, proposal)
    if (isStale) throw new Refusal('conflict', `Proposal ${id} is out of date. Rebase it first.`)
    if (versionsFor(connection).length === 0)
      throw new Refusal('conflict', `Proposal ${id} has no schema version for ${connectionName}.`)

    const results: TrialResult[] = []
    await withRegistry(accessTo(call, connection), { attempts: 2 }, async (client) => {
      const mirror = new Mirror(client, after, connection)
      for (const [subject, version] of versionsFor(connection)) {
        try {
          const { version: number, id: remoteId } = await mirror.register(subject, version)
          results.push({ subject, place: { version: number, id: remoteId } })
        } catch (error) {
          if (!(error instanceof RemoteError)) throw error
          results.push({ subject, error: error.message })
        }
      }
      await noteHoldings(call.db, connectionName, mirror)
    })
    return transact(call, call.actor.id, async ({ tx, at, record }) => {
      const key = { connectionName, proposalId: id }
      const data = { revision: proposal.revision, at, results: JSON.stringify(results) }
      await tx.trial.upsert({ where: { connectionName_proposalId: key }, create: { ...key, ...data }, update: data })
      record({ action: 'proposal.tried', subject: `proposal/${id}` })
      return { results }
    })
  },
})
