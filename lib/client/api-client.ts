import type { z } from 'zod'
import { API_ROOT, PARTS_TYPE, type Problem, splitRoute, type StreamedLine } from '@/lib/api/v1/protocol'
import type { Routes } from '@/lib/api/v1/routes'
import type { Finding } from '@/lib/model/finding'
import type { Progress } from '@/lib/server/use-case'

export type Route = keyof Routes
export type Input<Name extends Route> = z.input<Routes[Name]['input']>
export type Output<Name extends Route> = z.output<Routes[Name]['output']>

export interface CallOptions {
  onProgress?(progress: Progress): void
  signal?: AbortSignal
}

export type Api = <Name extends Route>(route: Name, input: Input<Name>, options?: CallOptions) => Promise<Output<Name>>

/** `status` is 0 where no answer came. */
export class ApiError extends Error {
  readonly findings: Finding[]

  constructor(
    readonly status: number,
    { message, findings = [] }: Omit<Problem, 'code'>,
  ) {
    super(message)
    this.findings = findings
  }
}

export interface ClientOptions {
  origin: string
  headers: Record<string, string>
  fetch?(request: Request): Response | Promise<Response>
}

/** The path and query of a call, and what is left for its body. */
export function addressOf(route: Route, input: object): { address: string; body?: string } {
  const { path, parameters, hasBody } = splitRoute(route)
  const values = new Map(Object.entries(input).filter(([, value]) => value !== undefined))
  const filled = API_ROOT + path.replace(/:(\w+)/g, (_, name: string) => encodeURIComponent(String(values.get(name))))
  const rest = [...values].filter(([name]) => !parameters.includes(name))
  if (hasBody) return { address: filled, body: JSON.stringify(Object.fromEntries(rest)) }
  return {
    address:
      rest.length > 0 ? `${filled}?${new URLSearchParams(rest.map(([name, value]) => [name, String(value)]))}` : filled,
  }
}

async function readStream(body: ReadableStream<BufferSource>, onProgress: CallOptions['onProgress']): Promise<unknown> {
  const reader = body.pipeThrough(new TextDecoderStream()).getReader()
  const lists: Record<string, unknown[]> = {}
  let unfinished = ''
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    const lines = chunk.value.split('\n')
    lines[0] = unfinished + lines[0]
    unfinished = lines.pop() ?? ''
    for (const line of lines.map((text) => JSON.parse(text) as StreamedLine)) {
      if ('result' in line) return { ...(line.result as object), ...lists }
      if ('error' in line) throw new ApiError(line.status, line.error)
      if ('part' in line) (lists[line.part] ??= []).push(...line.items)
      else onProgress?.(line.progress)
    }
  }
  throw new ApiError(0, { message: 'The connection ended before the answer came.' })
}

function strangeAnswer(origin: string, { status }: Response): ApiError {
  const hint = status === 413 ? ' A proxy in front of it may limit the size of a request.' : ''
  return new ApiError(status, {
    message: `${origin || 'The server'} answered ${status}, and not as evseal does.${hint}`,
  })
}

/** Any answer but success is thrown as an `ApiError`. */
export async function sendOrFail({ origin, fetch: send = fetch }: ClientOptions, request: Request): Promise<Response> {
  let response: Response
  try {
    response = await send(request)
  } catch (error) {
    if (request.signal.aborted) throw error
    const { message, code } = ((error as Error).cause ?? {}) as { message?: string; code?: string }
    const why = message || code
    throw new ApiError(0, { message: `${origin || 'The server'} cannot be reached${why ? `: ${why}` : ''}.` })
  }
  if (response.ok) return response
  const answer = (await response.json().catch(() => undefined)) as { error?: Problem } | undefined
  throw answer?.error?.message ? new ApiError(response.status, answer.error) : strangeAnswer(origin, response)
}

export function createClient(options: ClientOptions): Api {
  const { origin, headers } = options
  return async (route, input, { onProgress, signal } = {}) => {
    const { address, body } = addressOf(route, input)
    const accept = onProgress ? PARTS_TYPE : 'application/json'
    const request = new Request(origin + address, {
      method: splitRoute(route).method,
      body,
      signal,
      headers: { ...headers, accept, 'content-type': 'application/json' },
    })
    const response = await sendOrFail(options, request)
    if (response.body && onProgress) return (await readStream(response.body, onProgress)) as never
    return (await response.json().catch(() => Promise.reject(strangeAnswer(origin, response)))) as never
  }
}
