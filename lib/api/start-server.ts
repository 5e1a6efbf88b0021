import { once } from 'node:events'
import { createServer, type Server } from 'node:http'
import type { AddressInfo } from 'node:net'
import type { Context } from '@/lib/server/context'
import { type InstanceOptions, openInstance } from '@/lib/server/open-instance'
import { Refusal } from '@/lib/server/refusal'
import { drainerOf } from './drain'
import { guardPortal } from './guard-portal'
import { answering, LOOPBACK, routing } from './routing'
import { createApi } from './v1/app'

export interface ServerOptions<Prepared> extends Omit<InstanceOptions, 'url'> {
  host: string
  port: number
  withPortal: boolean
  /** The last step of starting. Until it is done, every request gets 503. */
  prepare(context: Context): Promise<Prepared>
}

export interface RunningServer<Prepared> {
  prepared: Prepared
  url: string
  context: Context
  close(): Promise<void>
}

/** Longer than a proxy keeps an idle connection, so that it never sends a request on one that is being closed. */
const KEEP_ALIVE_MILLISECONDS = 95_000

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

/** One process and one port. */
export async function startServer<Prepared>({
  host,
  port,
  withPortal,
  prepare,
  ...instance
}: ServerOptions<Prepared>): Promise<RunningServer<Prepared>> {
  if (instance.isDemo && !LOOPBACK.test(host))
    throw new Refusal('invalid', 'Anyone can sign in to the demo, so it serves on loopback only.')
  let handle = answering(503, 'evseal is starting.')
  const server = createServer({ keepAliveTimeout: KEEP_ALIVE_MILLISECONDS }, (request, response) =>
    handle(request, response),
  )
  const drain = drainerOf(server)
  const url = await listen(server, host, port)

  let opened: Awaited<ReturnType<typeof openInstance>> | undefined
  const close = async (): Promise<void> => {
    await drain()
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
    const prepared = await prepare(context)
    const api = createApi(context)
    if (withPortal) (await import('./portal')).connectPortal(context, api.fetch)
    handle = routing(context, api, guardPortal(context, portal))
    return { url, context, prepared, close }
  } catch (error) {
    await close()
    throw error
  }
}
