import { Unusable } from '@/lib/interchange/hit-list/unusable'
import { isSame } from '@/lib/model/digest'
import { toMilliseconds } from '@/lib/model/duration'
import { editOf } from '@/lib/model/edit'
import type { HitList } from '@/lib/model/kinds/hit-list'
import type { Source } from '@/lib/model/kinds/source'
import { reseed } from '@/lib/sources/rows'
import { accountOf } from '../accounts/account'
import { ensureUser } from '../accounts/record-rights'
import type { Snapshot } from '../catalog/store'
import type { Context } from '../context'
import { transact } from '../ledger/transact'
import { prepareRevision, saveProposal } from '../proposals/save-revision'
import { offeredRows } from './upstream'

/** It has no token. Its proposals are reviewed like anyone's. */
const SCHEDULE = { id: 'schedule', kind: 'service', name: 'The hit list schedule', roles: ['author'] }

async function proposeDifferences(
  context: Context,
  snapshot: Snapshot,
  source: Source,
  hitList: HitList,
): Promise<void> {
  const { name } = source
  const rows = reseed(hitList.rows, await offeredRows(context, { name, url: hitList.index, seconds: 30 }))
  const flags = (list: typeof rows): unknown =>
    list.map(({ upstream, fingerprint }) => [upstream, upstream && fingerprint])
  if (isSame(flags(rows), flags(hitList.rows))) return
  const user = await transact(context, null, (write) => ensureUser(write, SCHEDULE))
  const call = { ...context, snapshot, actor: accountOf(user, snapshot.catalog), report: () => undefined }
  const prepared = await prepareRevision(call, snapshot, {
    edits: [editOf({ ...source, hitList: { ...hitList, rows } })],
  })
  const details = { title: `Upstream of ${name} has changed`, branch: branchOf(name) }
  await transact(call, user.id, (write) => saveProposal(call, write, details, prepared))
}

const branchOf = (source: string): string => `upstream/${source}`

/** Reads each index that is due, and opens a proposal with the rows that are new, changed or gone. */
export async function reseedSources(context: Context): Promise<void> {
  const { db } = context
  const snapshot = await context.store.current()
  const scheduled = snapshot.catalog.all('Source').filter(({ hitList }) => hitList?.reseedEvery)
  const lastRead = new Map(
    (scheduled.length > 0 ? await db.reseeding.findMany() : []).map(({ source, at }) => [source, at.getTime()]),
  )
  for (const source of scheduled) {
    const { name, hitList } = source
    const pause = toMilliseconds(hitList?.reseedEvery ?? 'forever')
    if (!hitList || (lastRead.get(name) ?? 0) + pause > Date.now()) continue
    // People may be deciding its rows, which a new revision would overwrite.
    if (await db.proposal.count({ where: { state: 'open', branch: branchOf(name) } })) continue
    await db.reseeding.createMany({ data: { source: name, at: new Date(0) }, skipDuplicates: true })
    // Only one replica's update finds it due.
    const due = { source: name, at: { lt: new Date(Date.now() - pause) } }
    if ((await db.reseeding.updateMany({ where: due, data: { at: new Date(), failure: null } })).count === 0) continue
    await proposeDifferences(context, snapshot, source, hitList).catch(async (error: unknown) => {
      if (!(error instanceof Unusable)) throw error
      await db.reseeding.update({ where: { source: name }, data: { failure: error.message } })
    })
  }
}
