import * as z from 'zod'
import { digestOf } from '@/lib/model/digest'
import { resourceKey } from '@/lib/model/kinds/common'
import type { Proposal } from '../database/generated/client'
import { transact, type Write } from '../ledger/transact'
import { notify } from '../notifications/notify'
import { found } from '../refusal'
import { defineUseCase, demand } from '../use-case'
import { done, prose, rowNumber } from '../views/inputs'
import { findProposal } from './revision'

export const anchor = z.strictObject({
  key: resourceKey,
  part: z.enum(['resource', 'text']).describe("The resource's YAML, or a schema's text."),
  side: z.enum(['before', 'after']),
  line: z.int().positive(),
  excerpt: z.string().max(500).describe('The line as it read, so that the thread makes sense after it changes.'),
})

interface NewComment {
  body: string
  threadId?: number
  anchor?: z.infer<typeof anchor>
}

export async function writeComment(
  { tx, at, record }: Write,
  proposal: Proposal,
  authorId: string,
  comment: NewComment,
): Promise<number> {
  const { body, threadId } = comment
  const { id } = await tx.comment.create({
    data: {
      proposalId: proposal.id,
      revision: proposal.revision,
      authorId,
      body,
      threadId,
      at,
      anchor: comment.anchor && JSON.stringify(comment.anchor),
    },
  })
  record({ action: 'comment.added', subject: `proposal/${proposal.id}`, digest: digestOf({ id, body }) })
  return id
}

export const addComment = defineUseCase({
  summary: 'Comment on a proposal, on one of its lines, or in a thread',
  permission: 'propose',
  input: z.strictObject({
    id: rowNumber,
    body: prose.min(1, 'Write a comment.'),
    threadId: rowNumber.optional(),
    anchor: anchor.optional(),
  }),
  output: z.object({ id: z.int() }),
  run: ({ id, ...comment }, call) =>
    transact(call, call.actor.id, async (write) => {
      const proposal = await findProposal(write.tx, id)
      const earlier = await write.tx.comment.findMany({
        where: { proposalId: id },
        select: { id: true, threadId: true, authorId: true },
      })
      if (comment.threadId !== undefined)
        found(
          earlier.find((first) => first.id === comment.threadId && first.threadId === null),
          'such thread',
        )
      await notify(call, write, call.snapshot.catalog, {
        type: 'proposal.commented',
        proposal,
        text: `${call.actor.name} commented on "${proposal.title}".`,
        userIds: [...proposal.authorIds, ...earlier.map(({ authorId }) => authorId)],
      })
      return { id: await writeComment(write, proposal, call.actor.id, comment) }
    }),
})

export const resolveThread = defineUseCase({
  summary: 'Mark a thread as resolved, or open it again',
  permission: 'propose',
  input: z.strictObject({ id: rowNumber, resolved: z.boolean() }),
  output: done,
  async run({ id, resolved }, { db }) {
    const { count } = await db.comment.updateMany({ where: { id, threadId: null }, data: { resolved } })
    return found(count > 0 ? {} : undefined, 'such thread')
  },
})

export const eraseComment = defineUseCase({
  summary: "Erase one of the caller's comments or, as an admin, anyone's. The ledger keeps its digest",
  permission: 'propose',
  input: z.strictObject({ id: rowNumber }),
  output: done,
  run: ({ id }, call) =>
    transact(call, call.actor.id, async ({ tx, record }) => {
      const { authorId, proposalId, body } = found(
        await tx.comment.findUnique({ where: { id, body: { not: null } } }),
        'such comment',
      )
      if (authorId !== call.actor.id) demand('administer', call)
      await tx.comment.update({ where: { id }, data: { body: null } })
      record({ action: 'comment.erased', subject: `proposal/${proposalId}`, digest: digestOf({ id, body }) })
      return {}
    }),
})
