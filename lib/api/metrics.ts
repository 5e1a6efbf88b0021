import type { IncomingMessage, RequestListener, ServerResponse } from 'node:http'
import { collectDefaultMetrics, Histogram, Registry } from 'prom-client'
import { identify } from '@/lib/server/accounts/identify'
import type { Context } from '@/lib/server/context'
import { demand } from '@/lib/server/use-case'
import { logRefusal } from './log-refusal'
import { liveMetrics } from './metrics-live'
import { problemOf } from './v1/problem'
import { bearerOf } from './v1/protocol'

/** What this process measures of itself. */
const processMetrics = new Registry()

collectDefaultMetrics({ register: processMetrics })
// These are gauges that are named as counters, which promtool refuses. The same counts remain, by type.
for (const kind of ['handles', 'requests', 'resources'])
  processMetrics.removeSingleMetric(`nodejs_active_${kind}_total`)

const requestSeconds = new Histogram({
  name: 'evseal_http_request_duration_seconds',
  help: 'How long requests took, by the part of evseal that answered.',
  labelNames: ['surface', 'method', 'status'],
  registers: [processMetrics],
})

/** No label holds a path, so no caller can make series without end. */
export function timed(surface: string, listener: RequestListener): RequestListener {
  return (request, response) => {
    const stop = requestSeconds.startTimer()
    response.once('finish', () => {
      stop({ surface, method: request.method, status: response.statusCode })
      logRefusal(surface, request, response.statusCode)
    })
    return listener(request, response)
  }
}

export async function serveMetrics(
  context: Context,
  request: IncomingMessage,
  response: ServerResponse,
): Promise<void> {
  try {
    demand('read', await identify(context, { bearer: bearerOf(request.headers.authorization) }))
    const text = await Registry.merge([processMetrics, await liveMetrics(context)]).metrics()
    response.writeHead(200, { 'content-type': processMetrics.contentType, 'cache-control': 'no-store' }).end(text)
  } catch (thrown) {
    const { error, status } = problemOf(thrown)
    response.writeHead(status, { 'content-type': 'text/plain; charset=utf-8' }).end(`${error.message}\n`)
  }
}
