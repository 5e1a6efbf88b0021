import { format } from 'node:util'
import { LRUCache } from 'lru-cache'
import { outageMessage } from './database/outage'

type Level = 'info' | 'warn' | 'error'

const QUIET_MILLISECONDS = 60_000

const recent = new LRUCache<string, { at: number; repeats: number }>({ max: 1000 })

/** One JSON line on standard error. Standard output is kept for what scripts read. */
export function log(level: Level, event: string, facts: object = {}): void {
  process.stderr.write(`${JSON.stringify({ at: new Date().toISOString(), level, event, ...facts })}\n`)
}

/** One line a minute for each `kind` of an event. The next says how many were left out. */
export function logSparingly(level: Level, event: string, kind: string, facts: object): void {
  const key = `${event} ${kind}`
  const last = recent.get(key)
  if (last && Date.now() - last.at < QUIET_MILLISECONDS) return void last.repeats++
  recent.set(key, { at: Date.now(), repeats: 0 })
  log(level, event, { ...facts, repeats: last?.repeats || undefined })
}

/** An outage is one event, however many jobs and requests meet it. */
export function logError(event: string, error: unknown): void {
  const outage = outageMessage(error)
  if (outage)
    return logSparingly('error', 'database.failed', outage, { detail: String(error).trim().split('\n').at(-1) })
  const detail = error instanceof Error ? (error.stack ?? error.message) : String(error)
  logSparingly('error', event, detail.slice(0, 200), { detail })
}

/** Turns what Node and libraries print into lines of the log. */
export function captureOutput(): void {
  const levels = { debug: 'info', info: 'info', log: 'info', warn: 'warn', error: 'error' } as const
  for (const [method, level] of Object.entries(levels)) {
    console[method as keyof typeof levels] = (...parts: unknown[]) => {
      const detail = format(...parts).trim()
      if (detail) logSparingly(level, 'library', detail.slice(0, 200), { detail })
    }
  }
  // All state is in the database, so one request's stray error is no reason to drop every other.
  process.on('uncaughtException', (error) => logError('uncaught', error))
  // The log may lie on the disk that is full.
  process.stderr.on('error', () => undefined)
}
