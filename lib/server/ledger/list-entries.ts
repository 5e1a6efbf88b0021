import * as z from 'zod'
import { ACTIONS, type LedgerEntry, ledgerEntry } from '@/lib/ledger/entry'
import { namesOf } from '../accounts/account'
import { defineUseCase } from '../use-case'
import { rowNumber, text } from '../views/inputs'

const PAGE = 50

export const listEntries = defineUseCase({
  summary: 'Entries of the ledger, newest first',
  permission: 'read',
  input: z.strictObject({
    action: z.enum(ACTIONS).optional(),
    actor: text.optional(),
    subject: text.optional().describe('Any part of it.'),
    from: z.iso.date().optional(),
    to: z.iso.date().optional(),
    before: rowNumber.optional().describe('The `next` of the page before.'),
  }),
  output: z.object({
    entries: z.array(ledgerEntry),
    names: z.record(z.string(), z.string()),
    next: z.int().optional(),
  }),
  async run({ action, actor, subject, from, to, before }, { db }) {
    const rows = await db.ledgerEntry.findMany({
      where: {
        action,
        actorId: actor,
        index: { lt: before },
        subject: { contains: subject?.replace(/[\\%_]/g, '\\$&'), mode: 'insensitive' },
        at: { gte: from && `${from}T00:00:00Z`, lte: to && `${to}T23:59:59.999Z` },
      },
      orderBy: { index: 'desc' },
      take: PAGE + 1,
    })
    const entries = rows.slice(0, PAGE).map(({ body }) => JSON.parse(body) as LedgerEntry)
    const users = entries.flatMap((entry) => [
      entry.actor,
      entry.subject.replace(/^user\//, ''),
      ...(entry.publication?.approvers ?? []),
    ])
    return {
      entries,
      names: Object.fromEntries(await namesOf(db, users)),
      next: rows.length > PAGE ? entries.at(-1)?.index : undefined,
    }
  },
})
