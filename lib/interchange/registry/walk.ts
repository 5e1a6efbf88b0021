import { RemoteError } from './client'
import { type RegistryReader, rowKey } from './reader'
import type { Row, Settings } from './wire'

export interface RemoteSubject {
  name: string
  /** Oldest first. */
  rows: (Row & { deleted: boolean })[]
  /** Deleted versions that the registry lists, but no longer hands out. */
  withheld?: number[]
  settings?: Settings
  /** Why it could not be read, from a registry that otherwise answers. */
  problem?: string
}

/** All that a registry holds. */
export interface Survey {
  subjects: RemoteSubject[]
  settings: Settings
  contexts: { name: string; settings: Settings }[]
  /** What it keeps to itself of its deleted versions. */
  gaps: string[]
}

export interface WalkOptions {
  /** Reads the subjects' settings too, and goes over the registry again until nothing has changed. */
  isThorough?: boolean
  /** What an interrupted walk had read. Those texts are not fetched again. */
  known?: readonly RemoteSubject[]
  onRead?(subject: RemoteSubject): Promise<void> | void
  onProgress?(progress: { step: string; done: number; total: number }): void
}

const AT_ONCE = 8
/** A busy registry never stands still. What it gains after these is for the next import. */
const MOST_PASSES = 4

/** After a failure, no further item is begun, and those under way are waited for. */
export async function inParallel<Item>(items: readonly Item[], work: (item: Item) => Promise<void>): Promise<void> {
  const pending = items.values()
  const failures: unknown[] = []
  const worker = async (): Promise<void> => {
    for (const item of pending) {
      if (failures.length > 0) return
      await work(item).catch((error: unknown) => failures.push(error))
    }
  }
  await Promise.all(Array.from({ length: AT_ONCE }, worker))
  if (failures.length > 0) throw failures[0]
}

/** It has no rows where the registry has no such subject. */
export async function readSubject(
  reader: RegistryReader,
  name: string,
  fetched: ReadonlyMap<string, Row> = new Map(),
): Promise<RemoteSubject> {
  // In this order, a version that arrives between the two listings is not taken for a deleted one.
  const all = await reader.versions(name, 'all')
  const live = new Set(await reader.versions(name, 'live'))
  const rows: RemoteSubject['rows'] = []
  const withheld: number[] = []
  for (const version of [...new Set([...all, ...live])].sort((first, second) => first - second)) {
    const row = fetched.get(rowKey({ subject: name, version })) ?? (await reader.version(name, version))
    if (row) rows.push({ ...row, subject: name, deleted: !live.has(version) })
    else if (!live.has(version)) withheld.push(version)
    else if ((await reader.versions(name, 'live')).includes(version)) {
      throw new RemoteError(`${reader.client.host} lists its version ${version}, but does not hand it out.`, 404)
    }
  }
  return { name, rows, ...(withheld.length > 0 && { withheld }) }
}

/** One subject that the registry chokes on must not keep all the others out. A refusal or an outage stops the walk. */
async function problemOf(reader: RegistryReader, name: string, error: unknown): Promise<RemoteSubject> {
  if (!(error instanceof RemoteError) || ![200, 400, 404, 414, 422, 500].includes(error.status)) throw error
  await reader.config()
  return { name, rows: [], problem: error.message }
}

/** Reads a whole registry, with GET alone. */
export async function walk(reader: RegistryReader, options: WalkOptions = {}): Promise<Survey> {
  const { isThorough, known = [], onRead, onProgress } = options
  const read = new Map(known.map((subject) => [subject.name, subject]))
  const fetched = new Map<string, Row>(known.flatMap(({ rows }) => rows.map((row) => [rowKey(row), row] as const)))
  let contexts: string[] = []
  let names: string[] = []

  /** Resolves to whether it was read anew. */
  async function visit(name: string, isRecheck: boolean): Promise<boolean> {
    const before = read.get(name)
    if (isRecheck && before) {
      if (before.problem) return false
      const seen = new Set([...before.rows.map(({ version }) => version), ...(before.withheld ?? [])])
      const listed = await reader.versions(name, 'all')
      if (listed.length === seen.size && listed.every((version) => seen.has(version))) return false
    }
    const subject = await readSubject(reader, name, fetched)
    if (isThorough) subject.settings = { ...(await reader.config(name)), mode: await reader.mode(name) }
    read.set(name, subject)
    await onRead?.(subject)
    return true
  }

  for (let pass = 0, hasChanged = true; hasChanged && pass < (isThorough ? MOST_PASSES : 1); pass++) {
    const step = pass === 0 ? 'Reading subjects' : 'Checking that nothing has changed'
    contexts = await reader.contexts()
    names = await reader.subjects(contexts)
    let done = 0
    onProgress?.({ step, done, total: names.length })
    if (pass === 0 && known.length === 0)
      for (const [key, row] of await reader.bulk(contexts.length > 0)) fetched.set(key, row)
    hasChanged = false
    await inParallel(names, async (name) => {
      try {
        if (await visit(name, pass > 0)) hasChanged = true
      } catch (error) {
        read.set(name, await problemOf(reader, name, error))
      }
      onProgress?.({ step, done: ++done, total: names.length })
    })
  }

  const ofContexts: Survey['contexts'] = []
  for (const name of isThorough ? contexts : []) ofContexts.push({ name, settings: await reader.config(`:${name}:`) })
  const subjects = names.flatMap((name) => read.get(name) ?? [])
  const gaps = subjects.flatMap(({ name, withheld = [] }) =>
    withheld.map(
      (version) => `The registry does not hand out the deleted version ${version} of ${JSON.stringify(name)}`,
    ),
  )
  return {
    subjects: subjects.filter(({ rows, problem }) => rows.length > 0 || problem),
    settings: isThorough ? await reader.config() : {},
    contexts: ofContexts,
    gaps: reader.hidesDeleted ? ['The registry does not list deleted versions'] : gaps,
  }
}
