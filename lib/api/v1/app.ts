import { finished } from 'node:stream/promises'
import type { HttpBindings } from '@hono/node-server'
import { type Context as Exchange, Hono } from 'hono'
import { getCookie } from 'hono/cookie'
import { catalogFileJsonSchema } from '@/lib/interchange/catalog-files/json-schema'
import { admit, countWrite } from '@/lib/server/accounts/admission'
import { type Credentials, identify } from '@/lib/server/accounts/identify'
import { SESSION_COOKIE } from '@/lib/server/accounts/session'
import type { Context } from '@/lib/server/context'
import { Refusal } from '@/lib/server/refusal'
import { demand, perform, type UseCase } from '@/lib/server/use-case'
import { serveBackups } from './backups'
import { openApiDocument } from './openapi'
import { problemOf, retryHeaders } from './problem'
import { API_ROOT, bearerOf, PORTAL_HEADER, splitRoute } from './protocol'
import { readInput } from './read-input'
import { ROUTES } from './routes'
import { writeAnswer } from './write-answer'

function credentialsOf(exchange: Exchange): Credentials {
  const { req } = exchange
  const bearer = bearerOf(req.header('authorization'))
  const isIntended = req.method === 'GET' || req.header(PORTAL_HEADER) !== undefined
  return { bearer, sessionCookie: isIntended ? getCookie(exchange, SESSION_COOKIE) : undefined }
}

export function createApi(context: Context): Hono {
  const app = new Hono().basePath(API_ROOT)
  let described: object | undefined

  // These two describe evseal, and say nothing of the instance.
  app.get('/openapi.json', (exchange) => exchange.json((described ??= openApiDocument())))
  app.get('/catalog.schema.json', (exchange) =>
    exchange.body(JSON.stringify(catalogFileJsonSchema()), 200, { 'content-type': 'application/schema+json' }),
  )

  for (const [route, useCase] of Object.entries<UseCase>(ROUTES)) {
    const { method, path, hasBody } = splitRoute(route)
    // Producers may depend on validation, as they do on the registry.
    const isCounted = method !== 'GET' && route !== 'POST /validations'
    app.on(method, path, async (exchange) => {
      exchange.header('cache-control', 'no-store')
      const caller = await identify(context, credentialsOf(exchange))
      demand(useCase.permission, caller)
      if (isCounted) await countWrite(context, caller)
      // A caller's turn lasts until the work has ended and they have read its answer, which is in memory until then.
      return new Promise<Response>((answer, refuse) => {
        admit(context, caller, method === 'GET' ? 'read' : 'write', async (reserve) => {
          const input = await readInput(exchange, context.engine, reserve, hasBody, useCase.takesFiles)
          await writeAnswer(exchange, (report) => perform(useCase, context, caller, () => input, report), answer)
          // A page calls without a socket.
          const { outgoing } = (exchange.env ?? {}) as Partial<HttpBindings>
          if (outgoing) await finished(outgoing)
        }).catch(refuse)
      })
    })
  }

  serveBackups(app, context)

  app.notFound(({ req }) => {
    throw new Refusal('not-found', `There is no route ${req.method} ${req.path}. See ${API_ROOT}/openapi.json.`)
  })
  app.onError((thrown, exchange) => {
    const { error, status } = problemOf(thrown)
    return exchange.json({ error }, status, retryHeaders(status, thrown))
  })
  return app
}
