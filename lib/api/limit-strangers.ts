import type { IncomingMessage, RequestListener, ServerResponse } from 'node:http'
import { parse } from 'hono/utils/cookie'
import { browserCookie, lastUserOf } from '@/lib/server/accounts/known-browser'
import type { Rate } from '@/lib/server/accounts/rate'
import { SESSION_COOKIE, sessionOf } from '@/lib/server/accounts/session'
import type { Context } from '@/lib/server/context'
import { problemOf, retryHeaders } from './v1/problem'
import { bearerOf } from './v1/protocol'

/**
 * Counts requests with no token or session by their address, before any work is done on them. Behind a proxy all have
 * one address, so those with either are never counted, and a browser that has signed in before is counted apart.
 */
export function limitStrangers(context: Context, rate: Rate, listener: RequestListener): RequestListener {
  async function admit({ headers, socket }: IncomingMessage, response: ServerResponse): Promise<void> {
    const bearer = bearerOf(headers.authorization)
    if (bearer && context.tokens.knows(bearer)) return
    const cookie = parse(headers.cookie ?? '', SESSION_COOKIE)[SESSION_COOKIE]
    const session = cookie && (await sessionOf(context, cookie))
    if (!session) return rate.count(lastUserOf(context, headers.cookie) ?? socket.remoteAddress ?? '')
    const isPage = headers.accept?.includes('text/html') || headers.rsc
    if (isPage && session.userId && session.userId !== lastUserOf(context, headers.cookie))
      response.setHeader('set-cookie', browserCookie(context, session.userId))
  }

  return (request, response) =>
    void admit(request, response).then(
      () => listener(request, response),
      (thrown) => {
        const { error, status } = problemOf(thrown)
        const headers = { 'content-type': 'application/json', ...retryHeaders(status, thrown) }
        response.writeHead(status, headers).end(JSON.stringify({ error }))
      },
    )
}
