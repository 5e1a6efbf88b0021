// What the server and its clients agree on, apart from the routes. It imports no code, so that a browser can load it.

import type { Finding } from '@/lib/model/finding'
import type { Progress } from '@/lib/server/use-case'

export const API_ROOT = '/api/v1'

/** Under `API_ROOT`. */
export const BACKUP_PATH = '/backup'
export const SECRET_HEADER = 'evseal-backup-secret'

export const MCP_PATH = '/mcp'

/** A page on another site cannot send a header of its own choosing, so with it a cookie is proof of intent. */
export const PORTAL_HEADER = 'x-evseal-portal'

/** Asked for with Accept, the answer is lines of JSON: progress, and then a result or an error. */
export const PROGRESS_TYPE = 'application/x-ndjson'

/** The same, but each long list of the result comes before it, in parts, and is empty in the result itself. */
export const PARTS_TYPE = `${PROGRESS_TYPE}; lists=parts`

export interface Problem {
  code: string
  message: string
  findings?: Finding[]
}

export type StreamedLine =
  { progress: Progress } | { part: string; items: unknown[] } | { result: unknown } | { error: Problem; status: number }

export function splitRoute(route: string): { method: string; path: string; parameters: string[]; hasBody: boolean } {
  const [method = '', path = ''] = route.split(' ')
  const parameters = Array.from(path.matchAll(/:(\w+)/g), ([, name = '']) => name)
  return { method, path, parameters, hasBody: method !== 'GET' && method !== 'DELETE' }
}

export function bearerOf(authorization = ''): string | undefined {
  return /^Bearer +(\S+)$/i.exec(authorization)?.[1]
}
