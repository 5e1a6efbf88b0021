// Serializers ask this on their way to the first record, so it sits on node:http itself and reads only memory.

import type { IncomingMessage, RequestListener } from 'node:http'
import { LRUCache } from 'lru-cache'
import { can } from '@/lib/model/roles'
import type { Account } from '@/lib/server/accounts/account'
import type { Context } from '@/lib/server/context'
import { followHead } from '@/lib/server/follow-head'
import { Refusal } from '@/lib/server/refusal'
import { isRegistryError } from '@/lib/server/registry/errors'
import { type Call, demand } from '@/lib/server/use-case'
import { type Answer, answerOf, answerOfError, send } from './answers'
import { readBody } from './read-body'
import { RegistryRequest } from './request'
import { matchRoute, REGISTRY_ROOT } from './routes'

const CACHED_BYTES = 32 * 1024 * 1024

/** A bearer token, or the password of basic authentication. The user name is ignored. */
function tokenOf({ headers: { authorization = '' } }: IncomingMessage): string {
  const space = authorization.indexOf(' ')
  const [scheme, value] = [authorization.slice(0, space).toLowerCase(), authorization.slice(space + 1).trim()]
  if (scheme !== 'basic') return scheme === 'bearer' ? value : ''
  const pair = Buffer.from(value, 'base64').toString()
  return pair.slice(pair.lastIndexOf(':') + 1)
}

function takesNewFields({ headers }: IncomingMessage): boolean {
  return String(headers['confluent-accept-unknown-properties']).toLowerCase() === 'true'
}

export function registryListener(context: Context): RequestListener {
  const { store, tokens, config } = context
  const cached = new LRUCache<string, Answer>({
    maxSize: CACHED_BYTES,
    sizeCalculation: ({ bytes }, key) => bytes.length + key.length + 500,
  })
  store.onAdvance(() => cached.clear())
  const cacheKey = (request: IncomingMessage): string =>
    takesNewFields(request) ? `+${request.url}` : (request.url ?? '')
  const actorOf = (request: IncomingMessage): Account | undefined =>
    tokens.accountOf(tokenOf(request), store.known.catalog)

  /** Whether another replica had written something that this one did not know yet. */
  async function catchUp(): Promise<boolean> {
    const { version } = store.known
    if (config.databaseUrl) await followHead(context)
    return store.known.version > version
  }

  async function answer(request: IncomingMessage, known: Account | undefined): Promise<Answer> {
    if (!known && tokenOf(request)) await catchUp()
    const actor = known ?? actorOf(request)
    if (!actor)
      throw new Refusal(
        'unauthenticated',
        'Send a valid token, as a bearer token or as the password of basic authentication.',
      )
    demand('read', { actor })

    const { method = '', url = '' } = request
    const [path = '', query] = url.slice(REGISTRY_ROOT.length).split(/\?(.*)/)
    const { handler, context: registryContext, params } = matchRoute(method, path)
    const body = method === 'POST' || method === 'PUT' ? await readBody(request) : undefined
    const run = async (): Promise<Answer> => {
      const snapshot = store.known
      const call: Call = { ...context, actor, snapshot, report: () => undefined }
      const asked = new RegistryRequest(
        call,
        registryContext,
        params,
        new URLSearchParams(query),
        body,
        takesNewFields(request),
      )
      const given = answerOf(await handler(asked))
      if (method === 'GET' && snapshot === store.known) cached.set(cacheKey(request), given)
      return given
    }
    // What is missing here may have just been written elsewhere.
    return run().catch(async (error) => {
      if (isRegistryError(error) && /^(404|42201)/.test(String(error.errorCode)) && (await catchUp())) return run()
      throw error
    })
  }

  return (request, response) => {
    const actor = actorOf(request)
    const ready = actor && can(actor, 'read') && request.method === 'GET' && cached.get(cacheKey(request))
    if (ready) return send(response, ready)
    answer(request, actor).then(
      (given) => send(response, given),
      (error) => send(response, answerOfError(error)),
    )
  }
}
