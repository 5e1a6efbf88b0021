import { version } from '@/package.json'
import { DEFAULT_CONTEXT } from '@/lib/model/subjects'
import { RegistryError } from '@/lib/server/registry/errors'
import type { Routes } from './request'
import { schemaRoutes } from './schema-routes'
import { settingRoutes } from './setting-routes'
import { subjectRoutes } from './subject-routes'

export const REGISTRY_ROOT = '/registry'

export const REGISTRY_ROUTES: Routes = {
  'GET /': () => ({}),
  'GET /v1/metadata/id': () => ({ scope: { path: [], clusters: { 'schema-registry-cluster': 'evseal' } } }),
  'GET /v1/metadata/version': () => ({ version, commitId: 'evseal' }),
  /** With none, clients name the subject after the topic. */
  'GET /associations/resources/:namespace/:topic': () => [],
  ...subjectRoutes,
  ...schemaRoutes,
  ...settingRoutes,
}

type Handler = Routes[keyof Routes]

export interface Match {
  handler: Handler
  context: string
  params: Record<string, string>
  /** Unless the call changed the catalog, anyone who may read gets the same answer to it until that changes. */
  isRepeatable: boolean
}

const TABLE = Object.entries(REGISTRY_ROUTES).map(([route, handler]) => {
  const [method, path = ''] = route.split(' ')
  return { method, handler, segments: path.split('/').filter(Boolean) }
})

/** `:name` stands for any segment, and `:name?` may be left off. */
function fits(pattern: string[], segments: string[]): boolean {
  const isShort = segments.length === pattern.length - 1 && !!pattern.at(-1)?.endsWith('?')
  if (segments.length !== pattern.length && !isShort) return false
  return segments.every((segment, index) => pattern[index] === segment || pattern[index]?.startsWith(':'))
}

function decoded(segment: string): string {
  try {
    return segment.includes('%') ? decodeURIComponent(segment) : segment
  } catch {
    throw new RegistryError('badRequest', 'The path is not properly percent-encoded.')
  }
}

/** The path is split before it is decoded, since a subject may hold slashes. */
export function matchRoute(method: string, path: string): Match {
  const segments = path.split('/').filter(Boolean).map(decoded)
  const [, prefix] = segments[0] === 'contexts' && segments.length > 1 ? segments.splice(0, 2) : []
  const route = TABLE.find((known) => known.method === method && fits(known.segments, segments))
  if (!route) {
    const exists = TABLE.some((known) => fits(known.segments, segments))
    throw new RegistryError(exists ? 'wrongMethod' : 'unknownRoute', `The registry has no ${method} ${path}.`)
  }
  const params: Match['params'] = {}
  for (const [index, segment] of segments.entries()) {
    const name = route.segments[index]
    if (name?.startsWith(':')) params[name.endsWith('?') ? name.slice(1, -1) : name.slice(1)] = segment
  }
  const context = prefix === undefined ? DEFAULT_CONTEXT : prefix.replace(/^:?\.?/, '.').replace(/:$/, '')
  const isRepeatable = method === 'GET' || (method === 'POST' && segments[0] === 'subjects')
  return { handler: route.handler, context, params, isRepeatable }
}
