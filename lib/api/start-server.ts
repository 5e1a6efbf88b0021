import { once } from 'node:events'
import { createServer, type RequestListener, type Server } from 'node:http'
import type { AddressInfo } from 'node:net'
import { getRequestListener } from '@hono/node-server'
import type { Hono } from 'hono'
import type { Context } from '@/lib/server/context'
import { type InstanceOptions, openInstance } from '@/lib/server/open-instance'
import { Refusal } from '@/lib/server/refusal'
import { serveMetrics, timed } from './metrics'
import { registryListener } from './registry/listener'
import { REGISTRY_ROOT } from './registry/routes'
import { createApi } from './v1/app'
import { API_ROOT, MCP_PATH } from './v1/protocol'

export interface ServerOptions extends Omit<InstanceOptions, 'url'> {
  host: string
  port: number
  withPortal: boolean
}

export interface RunningServer {
  url: string
  context: Context
  close(): Promise<void>
}

const LOOPBACK = /^(localhost|127(\.\d+){3}|\[?::1\]?)$/
const REGISTRY_PATH = new RegExp(`^${REGISTRY_ROOT}([/?]|$)`)
const DRAIN_MILLISECONDS = 10_000

function answering(status: number, text: string): RequestListener {
  return (_, response) =>
    void response.writeHead(status, { 'content-type': 'text/plain; charset=utf-8' }).end(`${text}\n`)
}

async function listen(server: Server, host: string, port: number): Promise<string> {
  await once(server.listen(port, host), 'listening').catch(({ code, message }: NodeJS.ErrnoException) => {
    throw new Refusal(
      'unavailable',
      code === 'EADDRINUSE' ? `Port ${port} is in use. Choose another with --port.` : message,
    )
  })
  const reachable = ['0.0.0.0', '::'].includes(host) ? 'localhost' : host.includes(':') ? `[${host}]` : host
  return `http://${reachable}:${(server.address() as AddressInfo).port}`
}

function listenerOf(app: Hono): RequestListener {
  // Next uses the global Request and Response too.
  return getRequestListener(app.fetch, { overrideGlobalObjects: false })
}

/** Most instances never get an MCP call, so its SDK loads with the first. */
function mcpListener(context: Context): RequestListener {
  let loaded: Promise<RequestListener> | undefined
  return (request, response) => {
    loaded ??= import('./mcp/app').then(({ createMcp }) => listenerOf(createMcp(context)))
    void loaded.then((listener) => listener(request, response))
  }
}

function routing(context: Context, api: RequestListener, portal: RequestListener): RequestListener {
  const { db, isDemo } = context
  const registry = registryListener(context)
  const mcp = timed('mcp', mcpListener(context))
  return (request, response) => {
    const { url = '/', headers } = request
    // Anyone can sign in to the demo, so a site whose name has been pointed at this machine must not reach it.
    if (isDemo && !LOOPBACK.test(headers.host?.replace(/:\d+$/, '') ?? '')) {
      return answering(403, 'The demo answers on loopback only.')(request, response)
    }
    if (REGISTRY_PATH.test(url)) return registry(request, response)
    response.setHeader('x-content-type-options', 'nosniff').setHeader('referrer-policy', 'same-origin')
    if (url === '/healthz') {
      const health = db.head.count().then(
        () => answering(200, 'ok'),
        () => answering(503, 'The database does not answer.'),
      )
      return void health.then((answer) => answer(request, response))
    }
    if (url === MCP_PATH) return mcp(request, response)
    if (url === '/metrics') return void serveMetrics(context, request, response)
    return (url.startsWith(`${API_ROOT}/`) ? api : portal)(request, response)
  }
}

/** One process and one port: the API goes to Hono, and the rest to Next. */
export async function startServer({ host, port, withPortal, ...instance }: ServerOptions): Promise<RunningServer> {
  if (instance.isDemo && !LOOPBACK.test(host))
    throw new Refusal('invalid', 'Anyone can sign in to the demo, so it serves on loopback only.')
  let handle = answering(503, 'evseal is starting.')
  const server = createServer((request, response) => handle(request, response))
  const url = await listen(server, host, port)
  const stopListening = async (): Promise<void> => {
    const closed = once(server.close(), 'close')
    const impatience = setTimeout(() => server.closeAllConnections(), DRAIN_MILLISECONDS)
    await closed
    clearTimeout(impatience)
  }

  let opened: Awaited<ReturnType<typeof openInstance>> | undefined
  const close = async (): Promise<void> => {
    await stopListening()
    await opened?.close()
  }
  try {
    const publicUrl = instance.config.publicUrl ?? url
    const opening = openInstance({ ...instance, url: publicUrl }).then((ready) => (opened = ready))
    const loading = withPortal
      ? import('./portal').then(({ startPortal }) => startPortal(publicUrl, server))
      : answering(404, 'This server has no portal.')
    // Whichever fails, an instance that did open has to be closed.
    await Promise.allSettled([opening, loading])
    const [{ context }, portal] = await Promise.all([opening, loading])
    const api = createApi(context)
    if (withPortal) (await import('./portal')).connectPortal(context, api.fetch)
    handle = routing(context, timed('api', listenerOf(api)), timed('portal', portal))
    return { url, context, close }
  } catch (error) {
    await close()
    throw error
  }
}
