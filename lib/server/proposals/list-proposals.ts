import * as z from 'zod'
import { activePeople, namesOf } from '../accounts/account'
import type { Emergency, Proposal } from '../database/generated/client'
import { concernedKeys, followedBy } from '../notifications/follows'
import { type Call, defineUseCase } from '../use-case'
import { paging, text } from '../views/inputs'
import { mayConfirm, mayReviewEmergency } from './emergency'
import { isAuthor } from './review'
import { proposalStatus, standingOf } from './standing'

const row = z.object({
  id: z.int(),
  title: z.string(),
  status: proposalStatus,
  author: z.string(),
  at: z.string().describe('When it was last revised, or closed.'),
  summary: z.string().optional(),
  changes: z.int(),
  missing: z.array(z.string()),
  isMine: z.boolean(),
  asksMeTo: z.enum(['review', 'confirm-emergency', 'review-emergency']).optional(),
  concernsMyTeams: z.boolean().describe('It changes what one of their teams consumes.'),
  concernsMyFollows: z.boolean(),
})
type Row = z.infer<typeof row>

/** A checklist's label says how things should be. After "Needs", it has to say what is lacking. */
const LACKS = new Map([
  ['findings', 'Fixes for its findings'],
  ['current', 'A rebase'],
  ['changes', 'A change to the catalog'],
  ['objections', 'An answer to a request for changes'],
])
const RECENT = 50
const SHOWN_RECENT = 8

async function rowsOf(call: Call, proposals: (Proposal & { emergency: Emergency | null })[]): Promise<Row[]> {
  const {
    db,
    actor,
    snapshot: { catalog },
  } = call
  const people = await activePeople(db, catalog)
  const names = await namesOf(
    db,
    proposals.map(({ openedById }) => openedById),
  )
  const objected = await db.vote.findMany({
    where: { userId: actor.id, verdict: 'request-changes', proposal: { state: 'open' } },
  })
  const follows = new Set(await followedBy(db, actor.id))

  return Promise.all(
    proposals.map(async ({ emergency, ...proposal }) => {
      const { status, assessment, requirements } = await standingOf(call, catalog, proposal, people)
      const asks = (): Row['asksMeTo'] => {
        if (emergency && mayReviewEmergency(proposal, emergency, actor)) return 'review-emergency'
        if (proposal.state !== 'open') return undefined
        if (emergency && mayConfirm(proposal, emergency, actor)) return 'confirm-emergency'
        if (status === 'out-of-date') return undefined
        const hasAnswered = objected.some(
          ({ proposalId, revision }) => proposalId === proposal.id && revision === proposal.revision,
        )
        return !hasAnswered && requirements.some(({ waitingFor }) => waitingFor.includes(actor.id))
          ? 'review'
          : undefined
      }
      return {
        id: proposal.id,
        title: proposal.title,
        status,
        author: names.get(proposal.openedById) ?? '',
        at: (proposal.closedAt ?? proposal.revisedAt).toISOString(),
        summary: (assessment.changes.find(({ evolution }) => evolution) ?? assessment.changes[0])?.summary,
        changes: assessment.changes.length,
        missing: requirements.filter(({ met }) => !met).map(({ id, label }) => LACKS.get(id) ?? label),
        isMine: isAuthor(proposal, actor),
        asksMeTo: asks(),
        concernsMyTeams: assessment.consumers.some(({ team }) => actor.teams.some((own) => own === team)),
        concernsMyFollows:
          follows.size > 0 &&
          concernedKeys(
            catalog,
            assessment.changes.map(({ key }) => key),
          ).some((key) => follows.has(key)),
      }
    }),
  )
}

export const listProposals = defineUseCase({
  summary: 'Proposals, newest first',
  permission: 'read',
  input: z.strictObject({
    state: z.enum(['open', 'published', 'withdrawn']).default('open'),
    branch: text.optional(),
    ...paging,
  }),
  output: z.object({ counts: z.record(z.string(), z.int()), proposals: z.array(row) }),
  async run({ state, branch, page, limit }, call) {
    const groups = await call.db.proposal.groupBy({ by: ['state'], where: { branch }, _count: true })
    const proposals = await call.db.proposal.findMany({
      where: { state, branch },
      include: { emergency: true },
      orderBy: { id: 'desc' },
      skip: (page - 1) * limit,
      take: limit,
    })
    return {
      counts: Object.fromEntries(groups.map((group) => [group.state, group._count])),
      proposals: await rowsOf(call, proposals),
    }
  },
})

export const getInbox = defineUseCase({
  summary: 'What waits for the caller, their own proposals, and recent changes to what they follow or consume',
  permission: 'read',
  input: z.strictObject({}),
  output: z.object({
    waiting: z.array(row),
    mine: z.array(row),
    followed: z.array(row),
    consumed: z.array(row),
    recent: z.array(row),
  }),
  async run(_, call) {
    const include = { emergency: true }
    const where = { OR: [{ state: 'open' }, { emergency: { reviewedAt: null } }] }
    const open = await rowsOf(call, await call.db.proposal.findMany({ where, include, orderBy: { revisedAt: 'desc' } }))
    const published = await rowsOf(
      call,
      await call.db.proposal.findMany({
        where: { state: 'published' },
        include,
        orderBy: { closedAt: 'desc' },
        take: RECENT,
      }),
    )
    const unfollowed = published.filter(({ concernsMyFollows }) => !concernsMyFollows)
    return {
      waiting: open.filter(({ asksMeTo }) => asksMeTo),
      mine: open.filter(({ isMine, status }) => isMine && status !== 'published'),
      followed: published.filter(({ concernsMyFollows }) => concernsMyFollows).slice(0, SHOWN_RECENT),
      consumed: unfollowed.filter(({ concernsMyTeams }) => concernsMyTeams).slice(0, SHOWN_RECENT),
      recent: unfollowed.filter(({ concernsMyTeams }) => !concernsMyTeams).slice(0, SHOWN_RECENT),
    }
  },
})
