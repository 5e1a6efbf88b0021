import { type Api, type ClientOptions, createClient } from '@/lib/client/api-client'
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

export function proposalId([id, ...rest]: string[]): number {
  const digits = /(?:^#?|\/proposals\/)(\d+)$/.exec(id ?? '')?.[1]
  if (!digits || rest.length > 0) throw new UsageError("Give one proposal's number.")
  return Number(digits)
}
