// A browser in which someone has signed in keeps a cookie that says so, and that outlives the session. It opens nothing.
// It only sets that browser apart from strangers, whose guesses and requests then cannot use up its allowance.

import { createHmac, timingSafeEqual } from 'node:crypto'
import { parse, serialize } from 'hono/utils/cookie'
import type { Context } from '../context'
import { sessionSecret } from './session'

const BROWSER_COOKIE = 'evseal.browser'
const YEAR_SECONDS = 365 * 24 * 60 * 60

function markOf(context: Context, userId: string): string {
  return `${userId}.${createHmac('sha256', sessionSecret(context)).update(`browser ${userId}`).digest('base64url')}`
}

/** The value of a Set-Cookie header. */
export function browserCookie(context: Context, userId: string): string {
  const secure = context.url.startsWith('https:')
  const options = { httpOnly: true, sameSite: 'Lax', path: '/', maxAge: YEAR_SECONDS, secure } as const
  return serialize(BROWSER_COOKIE, markOf(context, userId), options)
}

/** The id of whoever last signed in with the browser that sent this Cookie header. */
export function lastUserOf(context: Context, cookies = ''): string | undefined {
  const mark = parse(cookies, BROWSER_COOKIE)[BROWSER_COOKIE] ?? ''
  const [userId] = mark.split('.', 1)
  if (!userId) return undefined
  const [given, expected] = [Buffer.from(mark), Buffer.from(markOf(context, userId))]
  return given.length === expected.length && timingSafeEqual(given, expected) ? userId : undefined
}
