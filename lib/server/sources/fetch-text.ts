import { Unusable } from '@/lib/interchange/hit-list/unusable'
import { LIMITS } from '@/lib/model/limits'
import { TOO_LARGE, unreachable, type Visit } from './visit'

const MOST_REDIRECTS = 5
const HEADERS = { 'user-agent': 'evseal', accept: 'application/json, */*;q=0.8' }

async function textOf(response: Response): Promise<string> {
  const decoder = new TextDecoder(/charset="?([\w-]+)/i.exec(response.headers.get('content-type') ?? '')?.[1])
  let text = ''
  for await (const chunk of (response.body ?? []) as unknown as AsyncIterable<Uint8Array>) {
    text += decoder.decode(chunk, { stream: true })
    if (text.length > LIMITS.fileSize) throw new Unusable(TOO_LARGE)
  }
  return text + decoder.decode()
}

/** Each redirect passes the gate, and credentials go only to the origin that they were given for. */
export async function fetchText({ address: first, headers, seconds, gate }: Visit): Promise<string> {
  const signal = AbortSignal.timeout(seconds * 1000)
  let address = first
  try {
    for (let redirects = 0; redirects <= MOST_REDIRECTS; redirects++) {
      gate(address)
      const own = address.origin === first.origin ? headers : {}
      const response = await fetch(address, { headers: { ...HEADERS, ...own }, redirect: 'manual', signal })
      if (response.ok) return await textOf(response)
      await response.body?.cancel()
      const location = response.status < 400 && response.headers.get('location')
      if (!location)
        throw new Unusable(`${address.host} answered ${response.status} ${response.statusText}`.trim() + '.')
      address = new URL(location, address)
      address.username = address.password = ''
    }
  } catch (error) {
    throw signal.aborted
      ? new Unusable(`${address.host} had not finished its answer after ${seconds} s.`)
      : unreachable(address, error)
  }
  throw new Unusable(`${first.host} redirected more than ${MOST_REDIRECTS} times.`)
}
