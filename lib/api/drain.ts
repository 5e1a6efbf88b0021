import { once } from 'node:events'
import type { Server } from 'node:http'
import type { Socket } from 'node:net'
import { LIMITS } from '@/lib/model/limits'

const SWEEP_MILLISECONDS = 100

/** Returns a way to stop listening that lets the requests under way finish, and waits for no idle connection. */
export function drainerOf(server: Server): () => Promise<void> {
  const sockets = new Set<Socket>()
  server.on('connection', (socket) => sockets.add(socket.once('close', () => sockets.delete(socket))))

  return async () => {
    server.prependListener('request', (_, response) => response.setHeader('connection', 'close'))
    const closed = once(server.close(), 'close')
    const sweep = setInterval(() => {
      server.closeIdleConnections()
      // Browsers and proxies connect ahead of need, and Node takes that for a request that has begun.
      for (const socket of sockets) if (socket.bytesRead === 0) socket.destroy()
    }, SWEEP_MILLISECONDS)
    const impatience = setTimeout(() => sockets.forEach((socket) => socket.destroy()), LIMITS.drainSeconds * 1000)
    await closed
    clearInterval(sweep)
    clearTimeout(impatience)
  }
}
