import type { IncomingMessage } from 'node:http'
import { logSparingly } from '@/lib/server/log'

const OF_NOTE = new Set([401, 403, 413, 429, 503])

/** With no header, query or body, any of which may hold a secret. */
export function logRefusal(surface: string, { method, url = '', socket }: IncomingMessage, status: number): void {
  if (!OF_NOTE.has(status)) return
  const facts = { status, method, path: url.split('?', 1)[0]?.slice(0, 200), from: socket?.remoteAddress }
  logSparingly('warn', 'refused', `${surface} ${status} ${facts.from}`, facts)
}
