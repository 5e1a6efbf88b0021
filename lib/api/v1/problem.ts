import type { ContentfulStatusCode } from 'hono/utils/http-status'
import { TooOften } from '@/lib/server/accounts/rate'
import { outageMessage } from '@/lib/server/database/outage'
import { logError } from '@/lib/server/log'
import { Refusal, type RefusalCode } from '@/lib/server/refusal'
import type { Problem } from './protocol'

const STATUSES: Record<RefusalCode, ContentfulStatusCode> = {
  invalid: 400,
  unauthenticated: 401,
  forbidden: 403,
  'not-found': 404,
  conflict: 409,
  'too-large': 413,
  busy: 429,
  unavailable: 503,
}

export function retryHeaders(status: number, error?: unknown): Record<string, string> {
  if (status !== 429 && status !== 503) return {}
  return { 'retry-after': String(error instanceof TooOften ? error.retrySeconds : 1) }
}

/** Only a refusal's words reach the caller. Any other error may hold a query or a path, and goes to the log. */
export function problemOf(error: unknown): { error: Problem; status: ContentfulStatusCode } {
  if (error instanceof Refusal) {
    const { code, message, findings } = error
    return { error: { code, message, ...(findings.length > 0 && { findings }) }, status: STATUSES[code] }
  }
  logError('request', error)
  const outage = outageMessage(error)
  if (outage) return problemOf(new Refusal('unavailable', outage))
  return {
    error: { code: 'internal', message: 'Something went wrong on the server. Its log has the cause.' },
    status: 500,
  }
}
