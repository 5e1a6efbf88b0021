import { LRUCache } from 'lru-cache'
import { decode } from 'next-auth/jwt'
import type { Context } from '../context'

export const SESSION_COOKIE = 'evseal.session'

/** Short, because an identity provider's groups are read only at sign-in. */
export const SESSION_SECONDS = 12 * 60 * 60

interface Session {
  id: string
  userId?: string
}

// A page makes several calls with one cookie. Whether its session still stands is for the database to say, each time.
const sessions = new LRUCache<string, Session>({ max: 1000 })

export function sessionSecret({ vault }: Context): string {
  return vault.keyFor('sessions').toString('base64url')
}

/** The cookie names a row, so that signing out ends the session wherever the cookie has gone. */
export async function sessionOf(context: Context, cookie: string): Promise<Session | undefined> {
  const known = sessions.get(cookie)
  if (known) return known
  const claims = await decode({ token: cookie, secret: sessionSecret(context) }).catch(() => null)
  if (typeof claims?.sessionId !== 'string') return undefined
  const session = { id: claims.sessionId, userId: claims.sub }
  sessions.set(cookie, session)
  return session
}

export async function startSession({ db }: Context, userId: string): Promise<string> {
  await db.session.deleteMany({ where: { userId, expiresAt: { lt: new Date() } } })
  return (await db.session.create({ data: { userId, expiresAt: new Date(Date.now() + SESSION_SECONDS * 1000) } })).id
}
