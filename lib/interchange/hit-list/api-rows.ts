// Rows from an OpenAPI, Swagger or AsyncAPI document.

import { wordsOf } from '@/lib/formats/renames'
import type { HitListRow } from '@/lib/model/kinds/hit-list'
import type { Part } from '../asyncapi/read/part'
import { documentedIn } from './documented-fields'
import { transportOf } from './list-rows'

const METHODS = ['get', 'post', 'put', 'patch', 'delete']
const SIGN_IN = /^(log ?(in|out)|sign ?(in|out|up)|auth|authenticate|authorize|oauth ?2?|token)$/
const HEALTH = /^(health ?(z|check)?|ping|ready ?z?|live ?z|readiness|liveness)$/

/** The documented fields of all rows together, so that a large API still fits in a proposal. */
const FIELDS_IN_ALL = 20_000
const FIELDS_IN_ONE = 500
const fieldsEach = (rows: number): number => Math.min(FIELDS_IN_ONE, Math.floor(FIELDS_IN_ALL / rows))

function summaryOf(...parts: Part[]): string | undefined {
  const texts = parts.flatMap((part) => [part.get('summary').text, part.get('description').text])
  return texts
    .find(Boolean)
    ?.trim()
    .split(/\n\s*\n/)[0]
    ?.replace(/\s+/g, ' ')
}

function withDefaults(address: string, server: Part): string {
  return address
    .replace(/\{([^{}]+)\}/g, (variable, name: string) => server.get('variables', name, 'default').text ?? variable)
    .replace(/\/$/, '')
}

function baseOf(root: Part, nearer: Part[], index: string | undefined): string {
  const host = root.get('host').text
  const [server] = [...nearer, root].flatMap((part) => part.get('servers').items())
  const schemes = root.get('schemes').items()
  const scheme = schemes.length > 0 && schemes.every(({ text }) => text === 'http') ? 'http' : 'https'
  const base = server
    ? withDefaults(server.get('url').text ?? '', server)
    : withDefaults((host ? `${scheme}://${host}` : '') + (root.get('basePath').text ?? ''), root)
  return base.includes('://') || !index ? base : new URL(base || '/', index).href.replace(/\/$/, '')
}

function whyNoData(method: string, path: string): HitListRow['servesNoData'] {
  const last = wordsOf(path.split('/').findLast(Boolean) ?? '').join(' ')
  if (SIGN_IN.test(last) && !path.endsWith('}')) return 'sign-in'
  return HEALTH.test(last) ? 'health' : method === 'get' ? undefined : 'write'
}

function bodiesOf(operation: Part): Part[] {
  const responses = operation.get('responses')
  const success = responses.entries().find(([status]) => status.startsWith('2'))?.[1] ?? responses.get('default')
  const media = success.get('content').entries()
  const [, chosen = success] = media.find(([type]) => /json/i.test(type)) ?? media[0] ?? []
  return [chosen.get('schema')]
}

/** `index` is where the document lies, against which a relative server address is read. */
export function openApiRows(root: Part, index?: string): HitListRow[] {
  const operations = root
    .get('paths')
    .entries()
    .filter(([path]) => path.startsWith('/'))
    .flatMap(([path, item]) => METHODS.map((method) => ({ path, item, method, operation: item.get(method) })))
    .filter(({ operation }) => operation.isMapping)
  return operations.map(({ path, item, method, operation }) => {
    const query = [item, operation]
      .flatMap((part) => part.get('parameters').items())
      .filter((parameter) => parameter.get('in').text === 'query' && parameter.get('required').value === true)
      .map((parameter) => parameter.get('name').text)
    const asked = Array.from(new Set(query), (name) => `${name}={${name}}`).join('&')
    return {
      id: `${method.toUpperCase()} ${path}`,
      transport: 'rest',
      tag:
        operation.get('tags').items()[0]?.text ?? path.split('/').find((part) => !/^(api|v[\d.]+|\{.*|)$/.test(part)),
      summary: summaryOf(operation, item),
      url: baseOf(root, [operation, item], index) + path + (asked && `?${asked}`),
      servesNoData: whyNoData(method, path),
      documented: documentedIn(bodiesOf(operation), fieldsEach(operations.length)),
    }
  })
}

const SCHEMES = new Map(Object.entries({ 'secure-mqtt': 'mqtts', mqtt5: 'mqtt' }))

export function asyncApiRows(root: Part): HitListRow[] {
  const isV2 = root.get('asyncapi').text?.startsWith('2')
  const channels = root.get('channels').entries()
  const actions = new Map<string, Set<string | undefined>>()
  for (const [, operation] of root.get('operations').entries()) {
    const { pointer } = operation.get('channel').spot
    actions.set(pointer, (actions.get(pointer) ?? new Set<string | undefined>()).add(operation.get('action').text))
  }
  const rows = channels.map(([id, channel]): HitListRow => {
    const [named] = channel.get('servers').items()
    const server =
      (isV2 && named ? root.get('servers', named.text ?? '') : named) ?? root.get('servers').entries()[0]?.[1]
    const protocol = server?.get('protocol').text?.toLowerCase() ?? ''
    const host = server
      ?.get('url')
      .or(server.get('host'))
      .text?.replace(/^\w+:\/\//, '')
    const base = server && host && withDefaults(host + (server.get('pathname').text ?? ''), server)
    const address = isV2 ? id : (channel.get('address').text ?? id)
    // In 2.x, `subscribe` is what upstream sends.
    const sent = channel.get('subscribe', 'message')
    const messages = isV2
      ? [sent, ...sent.get('oneOf').items()]
      : channel
          .get('messages')
          .entries()
          .map(([, message]) => message)
    const used = actions.get(channel.spot.pointer)
    const isOnlyWritten = isV2
      ? channel.get('publish').isMapping && !channel.get('subscribe').isMapping
      : used && !used.has('send')
    const payloads = messages.map((message) => message.get('payload', 'schema').or(message.get('payload')))
    return {
      id: address,
      transport: transportOf(SCHEMES.get(protocol) ?? protocol) ?? 'other',
      tag: channel.get('tags').items()[0]?.get('name').text,
      summary: summaryOf(channel, channel.get('subscribe'), ...messages),
      url: base && `${SCHEMES.get(protocol) ?? protocol}://${base}/${address.replace(/^\//, '')}`,
      servesNoData: isOnlyWritten ? 'write' : undefined,
      documented: documentedIn(payloads, fieldsEach(channels.length)),
    }
  })
  // Channels may share an address, and then their keys tell them apart.
  const taken = new Set<string>()
  return rows.map((row, at) =>
    !taken.has(row.id) && taken.add(row.id) ? row : { ...row, id: `${row.id} (${channels[at]?.[0]})` },
  )
}
