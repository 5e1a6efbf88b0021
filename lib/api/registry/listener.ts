// Serializers ask this on their way to the first record, so it sits on node:http itself and reads only memory.

import type { IncomingMessage, RequestListener, ServerResponse } from 'node:http'
import type { Account } from '@/lib/server/accounts/account'
import type { Context } from '@/lib/server/context'
import { followHead } from '@/lib/server/follow-head'
import { parseBody } from '@/lib/server/parse-body'
import { Refusal } from '@/lib/server/refusal'
import { isRegistryError } from '@/lib/server/registry/errors'
import { type Call, demand } from '@/lib/server/use-case'
import { logRefusal } from '../log-refusal'
import { AnswerCache } from './answer-cache'
import { type Answer, answerOf, answerOfError, send } from './answers'
import { takesNewFields, tokenOf } from './headers'
import { readBody } from './read-body'
import { RegistryRequest } from './request'
import { matchRoute, REGISTRY_ROOT } from './routes'

/** An unknown subject, version or id, or a reference to one. */
function isAboutSomethingMissing(error: unknown): boolean {
  return isRegistryError(error) && /^(404\d\d|42201)$/.test(String(error.errorCode))
}

export function registryListener(context: Context): RequestListener {
  const { store, tokens, config, admission, pulse } = context
  const cache = new AnswerCache(store)
  const calls = new WeakMap<Account, Call>()

  function callOf(actor: Account): Call {
    let call = calls.get(actor)
    if (call?.snapshot !== store.known)
      calls.set(actor, (call = { ...context, actor, snapshot: store.known, report: () => undefined }))
    return call
  }

  /** What is missing here may just have been written on another replica. Returns whether the catalog has moved on. */
  async function catchUp(): Promise<boolean> {
    const { version } = store.known
    if (!config.databaseUrl) return false
    pulse.demand()
    await followHead(context)
    return store.known.version > version
  }

  async function lateActorOf(token: string): Promise<Account> {
    if (token) await catchUp()
    const actor = tokens.accountOf(token, store.known.catalog)
    if (actor) return actor
    throw new Refusal(
      'unauthenticated',
      'Send a valid token, as a bearer token or as the password of basic authentication.',
    )
  }

  async function workOut(request: IncomingMessage, actor: Account, body: Buffer | undefined): Promise<Answer> {
    const { method = '', url = '' } = request
    const mark = url.indexOf('?')
    const path = url.slice(REGISTRY_ROOT.length, mark < 0 ? undefined : mark)
    const { handler, context: inPath, params, isRepeatable } = matchRoute(method, path)
    const query = new URLSearchParams(mark < 0 ? undefined : url.slice(mark))
    const call = callOf(actor)
    const asked = new RegistryRequest(call, inPath, params, query, body && parseBody([body]), takesNewFields(request))
    const answer = answerOf(await handler(asked))
    if (isRepeatable && call.snapshot === store.known) cache.set(request, body, answer)
    return answer
  }

  function answerTo(request: IncomingMessage, actor: Account, body?: Buffer): Answer | Promise<Answer> {
    const again = async (error: unknown): Promise<Answer> =>
      isAboutSomethingMissing(error) && (await catchUp()) ? workOut(request, actor, body) : Promise.reject(error)
    const fresh = (): Promise<Answer> => workOut(request, actor, body).catch(again)
    return (
      cache.get(request, body) ?? (request.method === 'GET' ? fresh() : admission.inTurn(actor.id, 'registry', fresh))
    )
  }

  async function serve(request: IncomingMessage, response: ServerResponse): Promise<void> {
    try {
      const token = tokenOf(request)
      const actor = tokens.accountOf(token, store.known.catalog) ?? (await lateActorOf(token))
      demand('read', { actor })
      const answer =
        request.method === 'POST' || request.method === 'PUT'
          ? admission.withRoom(actor.id, async (reserve) => answerTo(request, actor, await readBody(request, reserve)))
          : answerTo(request, actor)
      send(response, answer instanceof Promise ? await answer : answer)
    } catch (error) {
      const answer = answerOfError(error)
      logRefusal('registry', request, answer.status)
      send(response, answer)
    }
  }

  return (request, response) => void serve(request, response)
}
