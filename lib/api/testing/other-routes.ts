import type { Permission } from '@/lib/model/roles'
import { withOptional } from '@/lib/testing/registry'
import { REGISTRY_ROUTES } from '../registry/routes'

export interface OtherRoute {
  permission: Permission
  method: string
  path: string
  body?: object
}

const toolCall = (name: string, input: object) => ({
  method: 'POST',
  path: '/mcp',
  body: { jsonrpc: '2.0', id: 1, method: 'tools/call', params: { name, arguments: input } },
})

const BODIES: Record<string, object> = { config: { compatibility: 'FULL' }, mode: { mode: 'READWRITE' } }

/** Every route beside the table of use cases, with a request about a subject. */
export function otherRoutes(subject: string): OtherRoute[] {
  const parameters: Record<string, string> = { subject, version: '1', id: '1' }
  const ofRegistry = Object.keys(REGISTRY_ROUTES).map((route): OtherRoute => {
    const [method = '', path = ''] = route.split(' ')
    const writes = method === 'PUT' || method === 'DELETE' || route === 'POST /subjects/:subject/versions'
    return {
      permission: writes ? 'propose' : 'read',
      method,
      path: `/registry${path.replace(/:(\w+)\??/g, (_, name) => parameters[name] ?? 'x')}`,
      body: /^P/.test(method) ? (BODIES[path.split('/')[1]!] ?? { schema: withOptional('added') }) : undefined,
    }
  })
  const schemas = [{ name: `${subject}.proposed`, format: 'avro', text: withOptional() }]
  return [
    ...ofRegistry,
    { permission: 'read', method: 'GET', path: '/metrics' },
    { permission: 'read', ...toolCall('search_catalog', { query: 'order' }) },
    { permission: 'propose', ...toolCall('open_proposal', { title: 'A schema', schemas }) },
    { permission: 'administer', method: 'GET', path: '/api/v1/backup' },
    { permission: 'administer', method: 'PUT', path: '/api/v1/backup', body: {} },
  ]
}

export async function statusOn(url: string, { method, path, body }: OtherRoute, credentials: object) {
  const headers = { ...credentials, accept: 'application/json, text/event-stream', 'content-type': 'application/json' }
  const response = await fetch(url + path, { method, headers, body: JSON.stringify(body) })
  // A tool's refusal comes inside a successful answer.
  return /This takes the role/.test(await response.text()) ? 403 : response.status
}
