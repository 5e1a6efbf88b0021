// A write through the registry API is a proposal like any other, which the same call publishes once it is approved.

import type { Catalog } from '@/lib/model/catalog'
import { toMilliseconds } from '@/lib/model/duration'
import type { Edit } from '@/lib/model/edit'
import { isBlocking } from '@/lib/model/finding'
import { activePeople } from '../accounts/account'
import { type Changes, commit, type Commit } from '../catalog/commit'
import type { Snapshot } from '../catalog/store'
import type { Grounds } from '../catalog/write-revisions'
import { publish } from '../proposals/publish-proposal'
import { findProposal, loadRevision, staleKeysOf } from '../proposals/revision'
import { prepareRevision, saveProposal } from '../proposals/save-revision'
import { standingOf } from '../proposals/standing'
import { Refusal } from '../refusal'
import type { Call } from '../use-case'
import { toldInBrief } from './compatibility'
import { RegistryError } from './errors'

export interface RegistryWrite {
  edits: Edit[]
  /** Set where it takes no review. */
  grounds?: Grounds['mode']
  title: string
  /** A digest that is the same for every retry. */
  key: string
  /** Clients retry it by themselves, so a proposal that was withdrawn is not opened again at once. */
  isAutomatic?: boolean
  /** A person's open proposal that already asks for it. */
  proposedAs?: number
}

const BRANCH_PREFIX = 'registry/'
const QUIET_AFTER_WITHDRAWAL = '24h'

class AlreadyProposed extends Error {
  constructor(readonly id: number) {
    super()
  }
}

export function unreviewed<Result>(
  call: Call,
  mode: Grounds['mode'],
  changes: Changes,
  result: Result,
): Commit<Result> {
  return { ...changes, authorise: () => ({ mode, authors: [call.actor.id], approvers: [] }), finish: () => result }
}

async function proposing(call: Call, snapshot: Snapshot, write: RegistryWrite): Promise<Commit<number | undefined>> {
  const { edits, title, key, isAutomatic, proposedAs } = write
  const branch = BRANCH_PREFIX + key.slice(0, 16)
  const last = await call.db.proposal.findFirst({ where: { branch, repository: null }, orderBy: { id: 'desc' } })
  if (last?.state === 'open') {
    const revision = await loadRevision(call.db, last.id, last.revision)
    if (staleKeysOf(snapshot.catalog, revision).length === 0) throw new AlreadyProposed(last.id)
  }
  if (last?.state !== 'open' && proposedAs !== undefined) throw new AlreadyProposed(proposedAs)
  const quietSince = Date.now() - toMilliseconds(QUIET_AFTER_WITHDRAWAL)
  if (isAutomatic && last?.state === 'withdrawn' && Number(last.closedAt) > quietSince)
    throw new AlreadyProposed(last.id)

  const prepared = await prepareRevision(call, snapshot, { edits })
  const description = 'It was sent to the registry API, where the same call succeeds once this is approved.'
  return {
    ...unreviewed(call, 'exempt', { edits: [] }, undefined),
    finish: (locked) => saveProposal(call, locked, { title, description, branch }, prepared),
  }
}

/** Publishes the proposal if it needs nothing more, or returns why that failed. Otherwise it throws what the client should be told. */
async function conclude(call: Call, id: number): Promise<Refusal | undefined> {
  const { catalog } = await call.store.current()
  const proposal = await findProposal(call.db, id)
  const { status, assessment, requirements } = await standingOf(
    call,
    catalog,
    proposal,
    await activePeople(call.db, catalog),
  )
  // Somebody else's may be waiting for a merge, or hold much more.
  const isOwn = proposal.branch?.startsWith(BRANCH_PREFIX)
  if (status === 'published' || (isOwn && status === 'out-of-date')) return undefined
  if (isOwn && status === 'ready') {
    // It is refused where another call was quicker, or a vote has changed. Either way the caller looks again.
    return publish(call, id, proposal.revision).then(
      () => undefined,
      (error) => (error instanceof Refusal && error.code === 'conflict' ? error : Promise.reject(error)),
    )
  }
  const url = `${call.url}/proposals/${id}`
  if (status === 'withdrawn') {
    const message = `This was proposed and withdrawn: ${url} . It is not proposed again from here for ${QUIET_AFTER_WITHDRAWAL}.`
    throw new RegistryError('notPermitted', message)
  }
  const findings = toldInBrief(assessment.findings.filter(isBlocking))
  if (findings.length > 0) {
    const message = `It is proposal ${id}: ${url} . It cannot be published until its findings are fixed or waived.`
    throw new RegistryError('notPermitted', [message, ...findings].join(' '))
  }
  const missing = requirements.filter(({ met }) => !met).map(({ label, missing: what }) => `${label}: ${what}`)
  const message = `In production this needs approval. It is proposal ${id}: ${url} . Once that is ${isOwn ? 'approved' : 'published'}, the same call succeeds.`
  throw new RegistryError('notPermitted', [message, ...missing].join(' '))
}

const MOST_ROUNDS = 5

/** Returns once the catalog says what was asked. `plan` gives nothing when it already does. */
export async function writeUnderReview(
  call: Call,
  plan: (catalog: Catalog) => Promise<RegistryWrite | undefined> | RegistryWrite | undefined,
): Promise<void> {
  let conflict: Refusal | undefined
  for (let round = 0; round < MOST_ROUNDS; round++) {
    const id = await commit(call, call.actor.id, async (snapshot) => {
      const write = await plan(snapshot.catalog)
      if (write?.edits.length && !write.grounds) return proposing(call, snapshot, write)
      return unreviewed<number | undefined>(call, write?.grounds ?? 'exempt', { edits: write?.edits ?? [] }, undefined)
    }).catch((error) => (error instanceof AlreadyProposed ? error.id : Promise.reject(error)))
    if (id === undefined) return
    conflict = await conclude(call, id)
    if ((await findProposal(call.db, id)).state === 'published') return void (await call.store.current())
  }
  throw conflict ?? new Refusal('unavailable', 'The proposal kept changing while this was being checked. Try again.')
}
