import { TrieRouter } from 'hono/router/trie-router'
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
}

const router = new TrieRouter<Handler>()
for (const [route, handler] of Object.entries(REGISTRY_ROUTES)) {
  const [method = '', path = ''] = route.split(' ')
  router.add(method, path, handler)
}

function decoded(segment: string): string {
  try {
    return decodeURIComponent(segment)
  } catch {
    throw new RegistryError('badRequest', 'The path is not properly percent-encoded.')
  }
}

/** The path is split before it is decoded, since a subject may hold slashes. */
export function matchRoute(method: string, fullPath: string): Match {
  const tidy = fullPath.replace(/\/{2,}/g, '/').replace(/\/$/, '')
  const [, prefix, path = tidy] = /^\/contexts\/([^/]+)(\/.*|)$/.exec(tidy) ?? []
  const [[match]] = router.match(method, path || '/')
  if (!match) {
    const exists = ['GET', 'POST', 'PUT', 'DELETE'].some((other) => router.match(other, path || '/')[0].length > 0)
    throw new RegistryError(exists ? 'wrongMethod' : 'unknownRoute', `The registry has no ${method} ${fullPath}.`)
  }
  const params: Match['params'] = {}
  for (const [key, value] of Object.entries(match[1])) params[key] = decoded(String(value))
  const context =
    prefix === undefined
      ? DEFAULT_CONTEXT
      : decoded(prefix)
          .replace(/^:?\.?/, '.')
          .replace(/:$/, '')
  return { handler: match[0], context, params }
}
