import type * as z from 'zod'
import { type Access, headersOf } from './access'
import { problem } from './wire'

/** The part of `fetch` that the client needs. */
export type Fetch = (
  url: string,
  init: { method: string; headers: Record<string, string>; body?: string; redirect: 'manual'; signal?: AbortSignal },
) => Promise<{ status: number; headers: { get(name: string): string | null }; text(): Promise<string> }>

export interface ClientOptions extends Access {
  fetch: Fetch
  /** How often a request is made before a passing fault counts as a failure. */
  attempts?: number
  signal?: AbortSignal
}

const MEDIA_TYPE = 'application/vnd.schemaregistry.v1+json'
const PASSING_STATUSES = [0, 408, 429, 500, 502, 503, 504]
const FIRST_PAUSE = 200
const LONGEST_PAUSE = 120_000
const MESSAGE_LENGTH = 2000

/** Its message is fit to show and to store. `status` is 0 where no answer came. */
export class RemoteError extends Error {
  constructor(
    message: string,
    readonly status: number,
    readonly code?: number,
    readonly retryAfter?: string | null,
  ) {
    super(message)
  }
}

/** For `catch`: these statuses mean "there is none", and any other stays an error. */
export function absentOn(...statuses: number[]): (error: unknown) => undefined {
  return (error) => {
    if (error instanceof RemoteError && statuses.includes(error.status)) return undefined
    throw error
  }
}

function pauseAfter({ retryAfter }: RemoteError, attempt: number): number {
  const asked = /^\d+$/.test(retryAfter ?? '') ? Number(retryAfter) * 1000 : Date.parse(retryAfter ?? '') - Date.now()
  return Math.min(LONGEST_PAUSE, Math.max(asked || 0, FIRST_PAUSE * 2 ** attempt * (0.5 + Math.random() / 2)))
}

function sleep(milliseconds: number, signal?: AbortSignal): Promise<void> {
  return new Promise((resolve) => {
    const wake = (): void => {
      clearTimeout(timer)
      signal?.removeEventListener('abort', wake)
      resolve()
    }
    const timer = setTimeout(wake, milliseconds)
    signal?.addEventListener('abort', wake)
  })
}

function jsonOf(text: string): unknown {
  try {
    return JSON.parse(text)
  } catch {
    return undefined
  }
}

/** Calls a Confluent-compatible registry. It follows no redirect, so credentials reach that address alone. */
export class RegistryClient {
  readonly host: string
  private readonly headers: Record<string, string>

  constructor(private readonly options: ClientOptions) {
    this.host = new URL(options.url).host
    this.headers = {
      accept: `${MEDIA_TYPE}, application/json`,
      // Without it, Confluent Cloud withholds guids.
      'confluent-accept-unknown-properties': 'true',
      ...headersOf(options.credentials),
    }
  }

  /** A GET, or with a body a POST. Every POST of this API can be repeated safely. */
  async call<Answer>(path: string, shape: z.ZodType<Answer>, body?: object): Promise<Answer> {
    const { attempts = 6, signal } = this.options
    for (let attempt = 0; ; attempt++) {
      signal?.throwIfAborted()
      try {
        return await this.callOnce(path, shape, body)
      } catch (error) {
        const isPassing = error instanceof RemoteError && PASSING_STATUSES.includes(error.status)
        if (!isPassing || attempt + 1 >= attempts) throw error
        await sleep(pauseAfter(error, attempt), signal)
      }
    }
  }

  /** The registry's own words, without any credential that it echoes. */
  quote(text: string): string {
    const { password, token } = this.options.credentials
    const secrets = [this.headers.authorization?.split(' ')[1], password, token]
    return secrets
      .reduce<string>((rest, secret) => (secret ? rest.replaceAll(secret, '…') : rest), text)
      .slice(0, MESSAGE_LENGTH)
      .replace(/[\0\p{Cs}]/gu, '')
  }

  private async callOnce<Answer>(path: string, shape: z.ZodType<Answer>, body?: object): Promise<Answer> {
    const { url, fetch, signal } = this.options
    const request = body
      ? { method: 'POST', body: JSON.stringify(body), headers: { ...this.headers, 'content-type': MEDIA_TYPE } }
      : { method: 'GET', headers: this.headers }
    const { response, text } = await fetch(url + path, { ...request, redirect: 'manual', signal })
      .then(async (answered) => ({ response: answered, text: await answered.text() }))
      .catch((error: Error & { code?: string }) => {
        signal?.throwIfAborted()
        throw new RemoteError(`${this.host} cannot be reached: ${this.quote(error.message || `${error.code}`)}.`, 0)
      })

    const { status } = response
    const asked = `${request.method} ${path.split('?')[0]}`
    if (status >= 200 && status < 300) {
      const answer = shape.safeParse(jsonOf(text))
      if (answer.success) return answer.data
      throw new RemoteError(`${this.host} did not answer ${asked} as a schema registry does.`, status)
    }
    const { error_code: code, message } = problem.safeParse(jsonOf(text)).data ?? {}
    const said = message ? `: ${this.quote(message).replace(/\.?\s*$/, '.')}` : '.'
    const advice =
      status < 400
        ? ' No redirect is followed, so give the address that it leads to.'
        : status === 401 || status === 403
          ? ' Check the credentials, and what they may do.'
          : status === 404 && code === undefined
            ? ' Check the path in its address: Apicurio serves this API at /apis/ccompat/v7, and evseal at /registry.'
            : ''
    const retryAfter = response.headers.get('retry-after')
    throw new RemoteError(`${this.host} answered ${status} to ${asked}${said}${advice}`, status, code, retryAfter)
  }
}
