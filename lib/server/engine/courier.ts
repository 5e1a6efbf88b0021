// postMessage copies a value in one piece, and for an import that would stall every reader for a good part of a second.
// So a message's long lists are serialised a few items at a time, handed over without a copy, and read the same way.

import { deserialize, serialize } from 'node:v8'
import type { MessagePort, Worker } from 'node:worker_threads'
import { chunksOf } from '@/lib/model/chunks'
import { type Pace, pacer } from '../pace'
import { Turns } from '../turns'

type Parcel = { whole: unknown } | { pieces: ArrayBuffer[] } | { members: [name: string, parcel: Parcel][] }

const ITEMS_A_PIECE = 50
/** A message, its input or result, and the members of that. */
const DEPTH = 2

function hasLongList(value: unknown, depth: number): value is object {
  if (Array.isArray(value)) return value.length > ITEMS_A_PIECE
  const isPlain = depth > 0 && !!value && Object.getPrototypeOf(value) === Object.prototype
  return isPlain && Object.values(value).some((member) => hasLongList(member, depth - 1))
}

async function wrap(value: unknown, depth: number, pace: Pace, handedOver: ArrayBuffer[]): Promise<Parcel> {
  if (!hasLongList(value, depth)) return { whole: value }
  if (!Array.isArray(value)) {
    const members: [string, Parcel][] = []
    for (const [name, member] of Object.entries(value))
      members.push([name, await wrap(member, depth - 1, pace, handedOver)])
    return { members }
  }
  const first = handedOver.length
  for (const items of chunksOf(value, ITEMS_A_PIECE)) {
    // The serialiser's own memory cannot be handed over.
    handedOver.push(new Uint8Array(serialize(items)).buffer)
    await pace()
  }
  return { pieces: handedOver.slice(first) }
}

async function unwrap(parcel: Parcel, pace: Pace): Promise<unknown> {
  if ('whole' in parcel) return parcel.whole
  if ('members' in parcel) {
    const members: [string, unknown][] = []
    for (const [name, member] of parcel.members) members.push([name, await unwrap(member, pace)])
    return Object.fromEntries(members)
  }
  const items: unknown[] = []
  for (const piece of parcel.pieces) {
    items.push(...(deserialize(new Uint8Array(piece)) as unknown[]))
    await pace()
  }
  return items
}

/** One end of the line between two threads. Messages arrive in the order in which they were sent. */
export class Courier<Sent, Received> {
  private readonly outgoing = new Turns(1)
  private readonly incoming = new Turns(1)

  constructor(
    private readonly port: MessagePort | Worker,
    onMessage: (message: Received) => void,
  ) {
    port.on('message', (parcel: Parcel) =>
      this.incoming.run(async () => void onMessage((await unwrap(parcel, pacer())) as Received)),
    )
  }

  async send(message: Sent): Promise<void> {
    // A task that never yields reports its progress this way.
    if (this.outgoing.isIdle && !hasLongList(message, DEPTH)) return this.port.postMessage({ whole: message })
    return this.outgoing.run(async () => {
      const handedOver: ArrayBuffer[] = []
      this.port.postMessage(await wrap(message, DEPTH, pacer(), handedOver), handedOver)
    })
  }
}
