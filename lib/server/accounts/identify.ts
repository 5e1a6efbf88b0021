import { LIMITS } from '@/lib/model/limits'
import type { Context } from '../context'
import type { User } from '../database/generated/client'
import { followHead } from '../follow-head'
import { Turns } from '../turns'
import type { Caller } from '../use-case'
import { accountOf } from './account'
import { hashToken, INVITATION_PREFIX } from './secrets'
import { sessionOf } from './session'

export interface Credentials {
  bearer?: string
  sessionCookie?: string
}

const invitationLookUps = new Turns(1, LIMITS.requestsWaiting)

/** Any number of made-up tokens share one reading of the head, so strangers cannot fill the database's queue. */
async function isIssued(context: Context, token: string): Promise<boolean> {
  if (!context.tokens.knows(token)) await followHead(context)
  return context.tokens.knows(token)
}

async function userOf(context: Context, { bearer, sessionCookie }: Credentials): Promise<User | undefined> {
  const { db } = context
  const now = new Date()
  if (bearer !== undefined) {
    if (!(await isIssued(context, bearer))) return undefined
    const tokens = { some: { hash: hashToken(bearer), revokedAt: null, expiresAt: { gt: now } } }
    return (await db.user.findFirst({ where: { disabled: false, tokens } })) ?? undefined
  }
  const id = sessionCookie && (await sessionOf(context, sessionCookie))?.id
  if (!id) return undefined
  return (
    (await db.user.findFirst({ where: { disabled: false, sessions: { some: { id, expiresAt: { gt: now } } } } })) ??
    undefined
  )
}

/** Asks the database on every request, so that removing a user or a token takes effect at once. */
export async function identify(context: Context, credentials: Credentials): Promise<Caller> {
  context.pulse.demand()
  if (credentials.bearer?.startsWith(INVITATION_PREFIX)) {
    const where = { hash: hashToken(credentials.bearer), expiresAt: { gt: new Date() } }
    return { invitation: (await invitationLookUps.run(() => context.db.invitation.findFirst({ where }))) ?? undefined }
  }
  const user = await userOf(context, credentials)
  if (!user) return {}
  const snapshot = await context.store.current()
  return { actor: accountOf(user, snapshot.catalog), isInteractive: credentials.bearer === undefined, snapshot }
}
