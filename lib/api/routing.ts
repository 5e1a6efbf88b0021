import type { RequestListener } from 'node:http'
import { getRequestListener } from '@hono/node-server'
import type { Hono } from 'hono'
import { LIMITS } from '@/lib/model/limits'
import { Rate } from '@/lib/server/accounts/rate'
import type { Context } from '@/lib/server/context'
import { NO_ANSWER } from '@/lib/server/database/outage'
import { limitStrangers } from './limit-strangers'
import { serveMetrics, timed } from './metrics'
import { registryListener } from './registry/listener'
import { REGISTRY_ROOT } from './registry/routes'
import { API_ROOT, MCP_PATH } from './v1/protocol'

export const LOOPBACK = /^(localhost|127(\.\d+){3}|\[?::1\]?)$/

const REGISTRY_PATH = new RegExp(`^${REGISTRY_ROOT}([/?]|$)`)

export function answering(status: number, text: string): RequestListener {
  const headers = { 'content-type': 'text/plain; charset=utf-8', 'cache-control': 'no-store' }
  return (_, response) => void response.writeHead(status, headers).end(`${text}\n`)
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

/** The registry sits on node:http itself, the API goes to Hono, and the rest to Next. */
export function routing(context: Context, app: Hono, pages: RequestListener): RequestListener {
  const { pulse, isDemo } = context
  const registry = registryListener(context)
  const calls = new Rate(LIMITS.callsASecond, 'requests with no valid token')
  const served = (surface: string, listener: RequestListener, rate = calls): RequestListener =>
    timed(surface, limitStrangers(context, rate, listener))
  const api = served('api', listenerOf(app))
  const mcp = served('mcp', mcpListener(context))
  const metrics = served('metrics', (request, response) => void serveMetrics(context, request, response))
  const portal = served('portal', pages, new Rate(LIMITS.pagesASecond, 'pages before signing in'))
  const assets = timed('portal', pages)
  const isSecure = context.url.startsWith('https:')

  return (request, response) => {
    const { url = '/', headers } = request
    // Anyone can sign in to the demo, so a site whose name has been pointed at this machine must not reach it.
    if (isDemo && !LOOPBACK.test(headers.host?.replace(/:\d+$/, '') ?? '')) {
      return answering(403, 'The demo answers on loopback only.')(request, response)
    }
    if (REGISTRY_PATH.test(url)) return registry(request, response)
    response.setHeader('x-content-type-options', 'nosniff').setHeader('referrer-policy', 'same-origin')
    if (isSecure) response.setHeader('strict-transport-security', 'max-age=31536000')
    const [path] = url.split('?', 1)
    if (path === '/healthz') return (pulse.isDown ? answering(503, NO_ANSWER) : answering(200, 'ok'))(request, response)
    if (path === MCP_PATH) return mcp(request, response)
    if (path === '/metrics') return metrics(request, response)
    if (url.startsWith('/_next/static/')) return assets(request, response)
    return (url.startsWith(`${API_ROOT}/`) ? api : portal)(request, response)
  }
}
