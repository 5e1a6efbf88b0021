import { type RegistryClient, RemoteError } from '@/lib/interchange/registry/client'
import { isRefusal, Mirror } from '@/lib/interchange/registry/mirror'
import { remoteName } from '@/lib/interchange/registry/placement'
import { pagePath } from '@/lib/model/page-paths'
import { isDevelopment, policyOf } from '@/lib/rules/policy'
import type { Context } from '../context'
import type { Connection, Deployment } from '../database/generated/client'
import { transact } from '../ledger/transact'
import { approvedVersions } from './approved-versions'
import { accessTo, failureOf, PRODUCTION } from './connection'
import { noteHoldings } from './holdings'
import { withLease } from './lease'
import { withRegistry } from './reach'
import { tellOfSchemas } from './tell'

/** After the last of these, it goes on at that pace. */
const RETRY_SECONDS = [1, 2, 5, 15, 60, 300]
const ATTEMPTS_BEFORE_TELLING = 5

/** The connection's place in the publications moves on together with its queue, so no version is missed or queued twice. */
async function queueApproved({ db, store }: Context, connection: Connection): Promise<void> {
  const { name: connectionName, pushedThrough } = connection
  const { version: through, catalog } = await store.current()
  if (through <= pushedThrough) return
  const approved = await approvedVersions(db, catalog, {
    revision: { publicationNumber: { gt: pushedThrough, lte: through } },
  })
  const data = approved
    .filter(({ subject }) => remoteName(subject, connection) !== undefined)
    .map((version) => ({ ...version, connectionName, dueAt: new Date() }))
  await db.$transaction(async (tx) => {
    const where = { name: connectionName, stage: PRODUCTION, pushedThrough }
    const { count } = await tx.connection.updateMany({ where, data: { pushedThrough: through } })
    if (count > 0) await tx.deployment.createMany({ data, skipDuplicates: true })
  })
}

/** Resolves to whether the version is settled, so that the next of its subject may go. */
async function push(
  context: Context,
  connection: Connection,
  client: RegistryClient,
  deployment: Deployment,
  signal: AbortSignal,
): Promise<boolean> {
  const { db } = context
  const { connectionName, subject, version } = deployment
  const where = { connectionName, subject, version }
  const { catalog } = await context.store.current()
  const held = catalog.get('Schema', subject) && catalog.versionsOf(subject).find((each) => each.version === version)
  if (!held) return !!(await db.deployment.deleteMany({ where }))

  const mirror = new Mirror(client, catalog, connection)
  const attempts = deployment.attempts + 1
  try {
    const place = await mirror.register(subject, held, (name) => {
      const schema = catalog.lastKnown(`Schema/${name}`)
      if (schema && !isDevelopment(policyOf(catalog), schema)) return
      throw new RemoteError(`${name} is in development, and so is never sent to production.`, 422)
    })
    await noteHoldings(db, connectionName, mirror)
    const accepted = { state: 'deployed', remoteId: place.id, lastError: null }
    await db.deployment.updateMany({ where, data: { ...accepted, attempts, dueAt: new Date() } })
    await db.deployment.deleteMany({ where: { ...where, version: { lt: version }, state: 'refused' } })
    return true
  } catch (error) {
    signal.throwIfAborted()
    const [isRefused, lastError] = [isRefusal(error), failureOf(error)]
    const wait = isRefused ? 0 : (RETRY_SECONDS[deployment.attempts] ?? RETRY_SECONDS.at(-1) ?? 0)
    const data = {
      state: isRefused ? 'refused' : 'pending',
      attempts,
      lastError,
      dueAt: new Date(Date.now() + wait * 1000),
    }
    await transact(context, null, async (write) => {
      const { count } = await write.tx.deployment.updateMany({
        where: { ...where, attempts: deployment.attempts },
        data,
      })
      if (count === 0 || !(isRefused || attempts === ATTEMPTS_BEFORE_TELLING)) return
      const text = `Version ${version} of ${subject} is approved, but not deployed to ${connectionName}. ${lastError}`
      await tellOfSchemas(context, write, catalog, [subject], {
        type: 'registry.undeployed',
        text,
        path: pagePath(`Schema/${subject}`),
      })
    })
    return isRefused
  }
}

async function pushPending(context: Context, connection: Connection, signal: AbortSignal): Promise<void> {
  const pending = await context.db.deployment.findMany({
    where: { connectionName: connection.name, state: 'pending' },
    orderBy: { ledgerIndex: 'asc' },
  })
  // A later version never overtakes an earlier one, which would then become the latest.
  const waiting = new Set<string>()
  await withRegistry(accessTo(context, connection), { signal, attempts: 1 }, async (client) => {
    for (const deployment of pending) {
      const mayGo = !waiting.has(deployment.subject) && deployment.dueAt <= new Date()
      if (!mayGo || !(await push(context, connection, client, deployment, signal))) waiting.add(deployment.subject)
    }
  })
}

export async function pushApproved(context: Context, stopping: AbortSignal): Promise<void> {
  const { db } = context
  const connections = await db.connection.findMany({ where: { stage: PRODUCTION } })
  await Promise.all(
    connections.map(async (connection) => {
      const connectionName = connection.name
      await queueApproved(context, connection)
      if (!(await db.deployment.count({ where: { connectionName, state: 'pending', dueAt: { lte: new Date() } } })))
        return
      await withLease(context, { connectionName, job: 'push' }, stopping, (signal) =>
        pushPending(context, connection, signal),
      )
    }),
  )
}
