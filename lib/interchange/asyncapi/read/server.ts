import type { Protocol } from '@/lib/model/broker-terms'
import type { Json, JsonObject } from '@/lib/model/json'
import type { Broker } from '@/lib/model/kinds/broker'
import { compact } from '../components'
import { serverHints } from '../hints'
import { authenticationOf, PROTOCOL_NAMES } from '../servers'
import type { Part } from './part'

export interface ApiServer {
  id: string
  part: Part
  /** Its name in the catalog, once that is known. */
  name?: string
  broker: Pick<Broker, 'protocol' | 'protocolName' | 'host' | 'path' | 'tls' | 'description'>
  /** Alternatives. */
  schemes: JsonObject[]
}

const SPELLINGS: [RegExp, Protocol][] = [
  [/^kafka/, 'kafka'],
  [/mqtt/, 'mqtt'],
  [/^amqp/, 'amqp'],
  [/^websockets?$/, 'websocket'],
]
const OVER_TLS = /^(https|wss|mqtts|amqps|stomps|rediss|smfs|tcps)$|(^|[_+])(ssl|tls)$|secure/
const URL_PARTS = /^(?:([a-z][\w+.-]*):\/\/)?(?:[^/]*@)?([^/?#]*)([^?#]*)/i

/** Only what the specification defines: extensions have been seen to hold passwords. */
function schemeOf(scheme: Part, scopes: Part): JsonObject {
  const texts = (part: Part, keys: string): Record<string, Json | undefined> =>
    Object.fromEntries(keys.split(' ').map((key) => [key, part.get(key).text]))
  const flows = scheme
    .get('flows')
    .entries()
    .filter(([name]) => !name.startsWith('x-'))
    .map(([name, flow]): [string, Json] => {
      const offered = flow.get('availableScopes').or(flow.get('scopes')).entries()
      const availableScopes = Object.fromEntries(offered.map(([scope, { text = '' }]) => [scope, text]))
      return [name, compact({ ...texts(flow, 'authorizationUrl tokenUrl refreshUrl'), availableScopes })]
    })
  const needed = scopes.items().flatMap(({ text }) => text ?? [])
  return compact({
    ...texts(scheme, 'type name in scheme bearerFormat openIdConnectUrl'),
    flows: scheme.get('type').text === 'oauth2' ? Object.fromEntries(flows) : undefined,
    scopes: needed.length > 0 ? needed : undefined,
  })
}

/** The schemes in a server's or an operation's `security`. None, where one alternative is to use none. */
export function readSecurity(owner: Part, root: Part, isV2: boolean): JsonObject[] {
  const alternatives = owner
    .get('security')
    .items()
    .map((entry) => {
      const listed = isV2
        ? entry.entries().map(([name, scopes]) => [root.get('components', 'securitySchemes', name), scopes] as const)
        : [[entry, entry.get('scopes')] as const]
      const schemes = listed.map(([scheme, scopes]) => schemeOf(scheme, scopes))
      if (schemes.every((scheme) => authenticationOf([scheme]))) return schemes
      const message = 'This names no security scheme of a type that AsyncAPI defines.'
      if (entry.value !== undefined) entry.flag('error', message)
      return []
    })
  return alternatives.some((schemes) => schemes.length === 0) ? [] : alternatives.flat()
}

export function readServer(id: string, part: Part, root: Part, isV2: boolean): ApiServer | undefined {
  if (part.value === undefined && part.written.value) return undefined
  const written = (part.get('host').text ?? part.get('url').text ?? '') + (part.get('pathname').text ?? '')
  const url = written
    .replace(/\{([^{}]+)\}/g, (variable, name: string) => part.get('variables', name, 'default').text ?? variable)
    .replace(/%7[BD]/g, decodeURIComponent)
    .replace(/\s/g, '')
  const [, scheme = '', host, path] = URL_PARTS.exec(url) ?? []
  const named = part.get('protocol').text?.trim().toLowerCase()
  if (!host || !named) {
    part.flag('error', `The server ${id} needs a ${host ? 'protocol' : isV2 ? 'url with a host' : 'host'}.`)
    return undefined
  }

  const known =
    (Object.keys(PROTOCOL_NAMES) as Protocol[]).find((key) => PROTOCOL_NAMES[key].includes(named)) ??
    SPELLINGS.find(([pattern]) => pattern.test(named))?.[1]
  const hints = part.hints(serverHints)
  const broker = {
    // HTTP has no bindings or rules of its own, so it stands in for a protocol that evseal knows only by name.
    protocol: known ?? hints.protocol ?? 'http',
    protocolName: known ? undefined : named,
    host,
    path: path && path !== '/' ? path : undefined,
    tls: OVER_TLS.test(named) || OVER_TLS.test(scheme.toLowerCase()) || hints.tls || undefined,
    description: part.get('description').text ?? part.get('summary').text,
  }
  return { id, part, name: hints.name, broker, schemes: readSecurity(part, root, isV2) }
}
