import { connect } from 'mqtt'
import WebSocket from 'ws'
import { Unusable } from '@/lib/interchange/hit-list/unusable'
import { LIMITS } from '@/lib/model/limits'
import { TOO_LARGE, unreachable, type Visit } from './visit'

export interface Heard {
  topic: string
  text: string
  isRetained?: boolean
}

interface Ears {
  hear(message: Heard): void
  end(error?: unknown): void
}

/** Both connect, and return a way to hang up. */
function overMqtt({ address, login }: Visit, { hear, end }: Ears): () => void {
  const filter = decodeURIComponent(address.pathname.slice(1)) || '#'
  const client = connect(`${address.protocol}//${address.host}`, { ...login, reconnectPeriod: 0 })
  client.on('connect', () => client.subscribeAsync(filter).catch(end))
  client.on('message', (topic, payload, { retain }) => hear({ topic, text: payload.toString(), isRetained: retain }))
  client.on('error', end).on('close', end)
  // The client holds a whole packet before it hands any of it over, and one may have 256 MB.
  let pending = 0
  client.on('packetreceive', () => (pending = 0))
  client.stream.on(
    'data',
    ({ length }: Buffer) => (pending += length) > LIMITS.fileSize && end(new Unusable(TOO_LARGE)),
  )
  return () => client.end(true)
}

function overWebSocket({ address, headers }: Visit, { hear, end }: Ears, greeting?: string): () => void {
  const socket = new WebSocket(address, { headers, maxPayload: LIMITS.fileSize, followRedirects: false })
  socket.on('open', () => greeting && socket.send(greeting))
  socket.on('message', (data) => hear({ topic: '', text: String(data) }))
  socket.on('error', end).on('close', () => end())
  return () => socket.terminate()
}

/** Hands over messages until the time is up, upstream hangs up, or `take` has had enough and returns false. */
export async function listen(visit: Visit, take: (message: Heard) => boolean, greeting?: string): Promise<void> {
  const { address, seconds } = visit
  let [isSilent, isOver] = [true, false]
  let hangUp: (() => void) | undefined
  let timer: NodeJS.Timeout | undefined
  const failure = await new Promise<unknown>((end) => {
    const hear = (message: Heard): void => {
      isSilent = false
      if (!isOver && (isOver = !take(message))) end(undefined)
    }
    timer = setTimeout(end, seconds * 1000)
    hangUp = (address.protocol.startsWith('mqtt') ? overMqtt : overWebSocket)(visit, { hear, end }, greeting)
  }).catch((error: unknown) => error)
  isOver = true
  clearTimeout(timer)
  hangUp?.()
  if (failure) throw unreachable(address, failure)
  if (isSilent) throw new Unusable(`${address.host} sent no message in ${seconds} s.`)
}
