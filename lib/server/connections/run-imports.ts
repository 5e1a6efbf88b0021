import { RegistryReader } from '@/lib/interchange/registry/reader'
import { type RemoteSubject, type Survey, walk } from '@/lib/interchange/registry/walk'
import type { Context } from '../context'
import type { Connection } from '../database/generated/client'
import { throttled } from '../throttle-progress'
import type { Progress } from '../use-case'
import { accessTo, failureOf } from './connection'
import { IdsClash } from './guard-ids'
import type { ImportReport } from './import-registry'
import { withLease } from './lease'
import { withRegistry } from './reach'
import { saveSurvey } from './save-survey'

const STAGED_SUBJECTS = 200
const STAGED_CHARACTERS = 1_000_000

/** What has been read is kept in the database until the import is done, so that no failure makes it all be read again. */
async function readResumably(
  context: Context,
  connection: Connection,
  signal: AbortSignal,
  onProgress: (progress: Progress) => void,
): Promise<Survey> {
  const { db } = context
  const connectionName = connection.name
  const known: RemoteSubject[] = []
  const staged = await db.stagedSubjects.findMany({
    where: { connectionName },
    select: { id: true },
    orderBy: { id: 'asc' },
  })
  for (const where of staged)
    known.push(...(JSON.parse((await db.stagedSubjects.findUniqueOrThrow({ where })).body) as RemoteSubject[]))

  const unsaved: string[] = []
  let characters = 0
  const stage = async (): Promise<void> => {
    characters = 0
    if (unsaved.length === 0) return
    const body = `[${unsaved.splice(0).join()}]`
    await db.$executeRaw`INSERT INTO "StagedSubjects" ("connectionName", body) VALUES (${connectionName}, ${body})`
  }
  const onRead = async (subject: RemoteSubject): Promise<void> => {
    const text = JSON.stringify(subject)
    if (unsaved.push(text) >= STAGED_SUBJECTS || (characters += text.length) > STAGED_CHARACTERS) await stage()
  }
  return withRegistry(accessTo(context, connection), { signal }, (client) =>
    walk(new RegistryReader(client), { isThorough: true, known, onRead, onProgress }),
  ).finally(stage)
}

async function runImport(context: Context, connectionName: string, signal: AbortSignal): Promise<void> {
  const { db } = context
  const where = { connectionName, state: 'running' }
  const job = await db.registryImport.findFirst({ where, include: { connection: true } })
  if (!job) return
  const save = (state: string, report: ImportReport): Promise<unknown> =>
    db.registryImport.updateMany({ where, data: { state, report: JSON.stringify(report) } })

  const onProgress = throttled((progress) => void save('running', { progress }).catch(failureOf))
  try {
    const survey = await readResumably(context, job.connection, signal, onProgress)
    const outcome = await saveSurvey(context, job, survey, { isFollowing: false, signal, onProgress })
    await db.stagedSubjects.deleteMany({ where: { connectionName } })
    await db.connection.updateMany({ where: { name: connectionName }, data: { triedAt: null } })
    await save('done', outcome)
  } catch (error) {
    // It is still running, for whichever server comes to it next.
    signal.throwIfAborted()
    const { findings, freeContext } = error instanceof IdsClash ? error : ({} as Partial<IdsClash>)
    await save('failed', { failure: failureOf(error), findings, freeContext })
  }
}

export async function runImports(context: Context, stopping: AbortSignal): Promise<void> {
  const running = await context.db.registryImport.findMany({
    where: { state: 'running' },
    select: { connectionName: true },
  })
  await Promise.all(
    running.map(({ connectionName }) =>
      withLease(context, { connectionName, job: 'import' }, stopping, (signal) =>
        runImport(context, connectionName, signal),
      ),
    ),
  )
}
