import { setImmediate } from 'node:timers/promises'
import { absentOn, type RegistryClient } from '@/lib/interchange/registry/client'
import { Mirror } from '@/lib/interchange/registry/mirror'
import { RegistryReader } from '@/lib/interchange/registry/reader'
import { type Arrival, translate } from '@/lib/interchange/registry/translate'
import { inParallel, type Survey, walk } from '@/lib/interchange/registry/walk'
import type { Catalog } from '@/lib/model/catalog'
import { toMilliseconds } from '@/lib/model/duration'
import { counted } from '@/lib/model/prose'
import type { Context } from '../context'
import type { Queries } from '../database/database'
import type { Connection } from '../database/generated/client'
import { insertRows } from '../database/insert-rows'
import { transact } from '../ledger/transact'
import { accessTo, BEING_READ, failureOf, PRODUCTION } from './connection'
import { type Holding, holdingsIn, printOf, publishedAs, withMatch } from './holdings'
import { withLease } from './lease'
import { withRegistry } from './reach'
import { saveSurvey } from './save-survey'
import { tellOfSchemas } from './tell'

const ROWS_AT_ONCE = 500

/** Where no text is the same byte for byte, the registry is asked which of the published ones it takes for its own. */
async function match(
  mirror: Mirror,
  catalog: Catalog,
  { name, versions }: Arrival,
  before: Holding[],
): Promise<Holding[]> {
  let holdings = versions
    .filter(({ withdrawn }) => !withdrawn)
    .map((held): Holding => {
      const known = before.find(({ version, id }) => version === held.version && id === held.id)
      // A registry that was emptied can give the same number and id to another text.
      const prints = known?.prints.includes(printOf(held)) ? known.prints : [printOf(held)]
      return { version: held.version, id: held.id, prints }
    })
  for (const version of catalog.historyOf(name).toReversed()) {
    if (holdings.every((holding) => publishedAs(catalog, name, holding))) break
    if (holdings.some(({ prints }) => prints.includes(printOf(version)))) continue
    const place = await mirror.find(name, version).catch(absentOn(400, 422))
    if (place) holdings = withMatch(holdings, place, version)
  }
  return holdings
}

async function saveRows(tx: Queries, connectionName: string, rows: [string, Holding[]][]): Promise<void> {
  const subjects = rows.map(([subject]) => subject)
  await tx.$executeRaw`DELETE FROM "HeldSubject" WHERE "connectionName" = ${connectionName} AND subject = ANY(${subjects})`
  await insertRows(tx, {
    HeldSubject: rows
      .filter(([, holdings]) => holdings.length > 0)
      .map(([subject, holdings]) => ({
        connectionName,
        subject,
        versions: JSON.stringify(holdings),
        hasStrays: holdings.some(({ isStray }) => isStray),
        changedAt: new Date(),
      })),
  })
}

async function compare(
  context: Context,
  connection: Connection,
  client: RegistryClient,
  survey: Survey,
  began: Date,
): Promise<void> {
  const { db } = context
  const connectionName = connection.name
  // Taken after the walk, it holds whatever was pushed before the walk saw it.
  const { catalog } = await context.store.current()
  const mirror = new Mirror(client, catalog, connection)
  const stored = new Map(
    (await db.heldSubject.findMany({ where: { connectionName } })).map((row) => [row.subject, row]),
  )
  const arrivals = translate(survey.subjects, connection)
  const listed = new Set(arrivals.map(({ name }) => name))
  const changed = new Map<string, Holding[]>(
    [...stored.keys()].filter((name) => !listed.has(name)).map((name) => [name, []]),
  )
  const newStrays: [name: string, version: number][] = []

  await inParallel(
    arrivals.filter(({ versions }) => versions.length > 0),
    async (arrival) => {
      await setImmediate()
      const { name } = arrival
      const before = holdingsIn(stored.get(name))
      const holdings = await match(mirror, catalog, arrival, before)
      for (const holding of holdings) {
        if (connection.stage !== PRODUCTION || publishedAs(catalog, name, holding)) continue
        holding.isStray = true
        const isKnown = before.some(
          ({ version, id, isStray }) => isStray && version === holding.version && id === holding.id,
        )
        if (!isKnown) newStrays.push([name, holding.version])
      }
      if (JSON.stringify(holdings) !== stored.get(name)?.versions) changed.set(name, holdings)
    },
  )

  // A push or a trial since the walk began knows better, and the next round sees the rest.
  const noted = await db.heldSubject.findMany({
    where: { connectionName, changedAt: { gt: began } },
    select: { subject: true },
  })
  for (const { subject } of noted) changed.delete(subject)
  const strays = newStrays.filter(([name]) => changed.has(name))
  const names = new Set(strays.map(([name]) => name))
  const quiet = [...changed].filter(([name]) => !names.has(name))
  while (quiet.length > 0) await db.$transaction((tx) => saveRows(tx, connectionName, quiet.splice(0, ROWS_AT_ONCE)))
  if (!strays[0]) return

  const [[name, version]] = strays
  const text = `${connectionName} holds ${counted(strays.length, 'new version')} with no receipt${strays.length > 1 ? ', such as' : ':'} version ${version} of ${name}.`
  await transact(context, null, async (write) => {
    await saveRows(
      write.tx,
      connectionName,
      [...changed].filter(([subject]) => names.has(subject)),
    )
    await tellOfSchemas(context, write, catalog, [...names], {
      type: 'registry.unreceipted',
      text,
      path: '/health#registries',
    })
  })
}

function isDue({ triedAt, compareEvery }: Connection): boolean {
  return !triedAt || Date.now() - triedAt.getTime() >= toMilliseconds(compareEvery)
}

async function readRound(context: Context, name: string, signal: AbortSignal): Promise<void> {
  const { db } = context
  const connection = await db.connection.findUnique({
    where: { name },
    include: { import: true, imported: { take: 1 } },
  })
  if (!connection || !isDue(connection) || connection.import?.state === 'running') return
  await db.connection.updateMany({ where: { name }, data: { triedAt: BEING_READ } })
  const began = new Date()
  const outcome = await withRegistry(accessTo(context, connection), { signal, attempts: 4 }, async (client) => {
    const survey = await walk(new RegistryReader(client))
    const { import: job } = connection
    const failures = survey.subjects.flatMap(({ problem }) => problem ?? [])
    if (job?.follows && (job.state === 'done' || connection.imported.length > 0)) {
      await saveSurvey(context, job, survey, { isFollowing: true, signal }).then(
        ({ findings }) =>
          db.registryImport.updateMany({
            where: { connectionName: name, follows: true },
            data: { behind: JSON.stringify(findings) },
          }),
        (error: unknown) => signal.aborted || failures.unshift(failureOf(error)),
      )
    }
    if (connection.stage) await compare(context, connection, client, survey, began)
    return { comparedAt: began, failure: failures.slice(0, 5).join('\n') || null }
  }).catch((error: unknown) => ({ failure: signal.aborted ? null : failureOf(error) }))
  signal.throwIfAborted()
  // If an admin has meanwhile recast the connection, or asked for a fresh reading, it stays due.
  const where = { name, stage: connection.stage, context: connection.context, triedAt: BEING_READ }
  await db.connection.updateMany({ where, data: { ...outcome, triedAt: new Date() } })
}

/** Reads each registry that is due: to follow it, to learn what its stage holds, and to find what has no receipt. */
export async function compareRegistries(context: Context, stopping: AbortSignal): Promise<void> {
  const watched = await context.db.connection.findMany({
    where: { OR: [{ stage: { not: null } }, { import: { follows: true } }] },
  })
  await Promise.all(
    watched
      .filter(isDue)
      .map(({ name }) =>
        withLease(context, { connectionName: name, job: 'compare' }, stopping, (signal) =>
          readRound(context, name, signal),
        ),
      ),
  )
}
