import { type Context as Exchange, Hono } from 'hono'
import { getCookie } from 'hono/cookie'
import { stream } from 'hono/streaming'
import { catalogFileJsonSchema } from '@/lib/interchange/catalog-files/json-schema'
import { type Credentials, identify } from '@/lib/server/accounts/identify'
import { SESSION_COOKIE } from '@/lib/server/accounts/session'
import type { Context } from '@/lib/server/context'
import { Refusal } from '@/lib/server/refusal'
import { demand, perform, type UseCase } from '@/lib/server/use-case'
import { serveBackups } from './backups'
import { openApiDocument } from './openapi'
import { problemOf } from './problem'
import { API_ROOT, bearerOf, PORTAL_HEADER, PROGRESS_TYPE, splitRoute, type StreamedLine } from './protocol'
import { readInput } from './read-input'
import { ROUTES } from './routes'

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
    app.on(method, path, async (exchange) => {
      const caller = await identify(context, credentialsOf(exchange))
      const input = (): Promise<object> => readInput(exchange, hasBody, useCase.takesFiles)
      exchange.header('cache-control', 'no-store')
      if (exchange.req.header('accept') !== PROGRESS_TYPE)
        return exchange.json((await perform(useCase, context, caller, input)) as object)

      demand(useCase.permission, caller)
      const given = await input()
      exchange.header('content-type', PROGRESS_TYPE)
      return stream(exchange, async (output) => {
        const send = (line: StreamedLine): Promise<unknown> => output.writeln(JSON.stringify(line))
        const outcome = perform(
          useCase,
          context,
          caller,
          () => given,
          (progress) => void send({ progress }),
        )
        await send(await outcome.then((result) => ({ result }), problemOf))
      })
    })
  }

  serveBackups(app, context)

  app.notFound(({ req }) => {
    throw new Refusal('not-found', `There is no route ${req.method} ${req.path}. See ${API_ROOT}/openapi.json.`)
  })
  app.onError((thrown, exchange) => {
    const { error, status } = problemOf(thrown)
    return exchange.json({ error }, status)
  })
  return app
}
