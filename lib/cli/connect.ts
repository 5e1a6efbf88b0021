import { API_ROOT } from '@/lib/api/v1/protocol'
import { type Api, ApiError, type ClientOptions, createClient, sendOrFail } from '@/lib/client/api-client'
import { UsageError } from './usage-error'

export function serverAccess(url = process.env.EVSEAL_URL): ClientOptions {
  const token = process.env.EVSEAL_TOKEN?.trim()
  if (!url || !/^https?:\/\//i.test(url) || !URL.canParse(url)) {
    throw new UsageError(
      url
        ? `"${url}" is not an http or https address.`
        : 'Set EVSEAL_URL to the server, such as http://127.0.0.1:3000.',
    )
  }
  if (!token || !/^[\x21-\x7e]+$/.test(token))
    throw new UsageError(`Set EVSEAL_TOKEN to a token. Make one at ${url}/settings/tokens.`)
  return { origin: url.replace(/\/+$/, ''), headers: { authorization: `Bearer ${token}` } }
}

export function connect(url?: string): Api {
  return createClient(serverAccess(url))
}

/** The bytes of an answer of the API, at the pace at which they are read. */
export async function* download(path: string): AsyncGenerator<Uint8Array> {
  const access = serverAccess()
  const { body } = await sendOrFail(access, new Request(access.origin + API_ROOT + path, { headers: access.headers }))
  try {
    yield* body as unknown as AsyncIterable<Uint8Array>
  } catch {
    throw new ApiError(0, { message: "The answer broke off. The server's log may have the cause." })
  }
}

export function proposalId([id, ...rest]: string[]): number {
  const digits = /(?:^#?|\/proposals\/)(\d+)$/.exec(id ?? '')?.[1]
  if (!digits || rest.length > 0) throw new UsageError("Give one proposal's number.")
  return Number(digits)
}
