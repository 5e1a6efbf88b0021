import type { Catalog } from '@/lib/model/catalog'
import { activePeople } from '../accounts/account'
import type { Context } from '../context'
import type { Proposal } from '../database/generated/client'
import type { Write } from '../ledger/transact'

/** It is about a proposal, or else names the page that it leads to. */
export type Notice = ({ proposal: Pick<Proposal, 'id' | 'title'> } | { path: string }) & {
  type: `${string}.${string}`
  text: string
  userIds: Iterable<string>
  /** They are told where their Team says: by email or webhook. */
  teams?: readonly string[]
  /** Each of their members is told too. */
  reachesMembers?: boolean
}

/** What the outbox stores, whichever way it is sent. */
export interface Message {
  type: string
  text: string
  url: string
  at: string
  proposal?: Pick<Proposal, 'id' | 'title'>
  teams: string[]
}

/** Writes notifications in the transaction of what they report, so that one is never sent without the other. */
export async function notify(
  { config, url }: Context,
  { tx, at, actorId }: Write,
  catalog: Catalog,
  notice: Notice,
): Promise<void> {
  const { type, text } = notice
  const proposal = 'proposal' in notice ? { id: notice.proposal.id, title: notice.proposal.title } : undefined
  const path = 'path' in notice ? notice.path : `/proposals/${proposal?.id}`
  const named = new Set(notice.userIds)
  const teams = [...new Set(notice.teams)]
  const people = (await activePeople(tx, catalog)).filter(
    (user) =>
      user.id !== actorId &&
      (named.has(user.id) || (notice.reachesMembers && user.teams.some((team) => teams.includes(team)))),
  )
  await tx.notification.createMany({ data: people.map((user) => ({ userId: user.id, text, path, at })) })

  const destinations = teams.map((team) => catalog.get('Team', team)?.notify)
  const addresses = config.mail ? [...people, ...destinations].flatMap((recipient) => recipient?.email ?? []) : []
  const ofTeams = destinations.flatMap((destination) => destination?.webhook ?? [])
  const webhooks = await tx.webhook.findMany({
    where: { OR: [{ getsAll: true }, { name: { in: ofTeams } }] },
    select: { name: true },
  })
  const body = JSON.stringify({
    type,
    text,
    url: url + path,
    at: at.toISOString(),
    proposal,
    teams,
  } satisfies Message)
  await tx.outboxMessage.createMany({
    data: [
      ...Array.from(new Set(addresses), (recipient) => ({ transport: 'email', recipient, body, dueAt: at })),
      ...webhooks.map(({ name }) => ({ transport: 'webhook', recipient: name, body, dueAt: at })),
    ],
  })
}
