import { LIMITS } from '@/lib/model/limits'
import { Refusal } from '../refusal'
import { Turns } from '../turns'
import type { Caller } from '../use-case'
import { Rate } from './rate'

/** Each has turns of its own, so that a caller's slow writes hold up neither their pages nor their serializers. */
type Lane = 'read' | 'write' | 'registry'

/** Called with the size of a body, or of each part of one, before it is read. It refuses by throwing. */
export type Reserve = (bytes: number) => void

/** Below this, the number of requests bounds the memory well enough. */
const SMALL_BODY = 64 * 1024

/** Shares the server among its callers, so that no one of them can fill its memory or its queues. */
export class Admission {
  readonly writes = new Rate(LIMITS.callsASecond, 'writes')
  private readonly lanes = new Map<string, Turns>()
  private readonly bytesOf = new Map<string, number>()
  private bytes = 0

  async inTurn<Result>(callerId: string, lane: Lane, work: () => Promise<Result>): Promise<Result> {
    const key = `${lane} ${callerId}`
    const atOnce = lane === 'registry' ? LIMITS.registryRequestsAtOnce : LIMITS.requestsAtOnce
    const turns = this.lanes.get(key) ?? new Turns(atOnce, LIMITS.requestsWaiting)
    this.lanes.set(key, turns)
    try {
      return await turns.run(work)
    } finally {
      if (turns.isIdle) this.lanes.delete(key)
    }
  }

  /** What `work` reserves counts until it ends, since a body is in memory for that long. */
  async withRoom<Result>(callerId: string, work: (reserve: Reserve) => Promise<Result>): Promise<Result> {
    let size = 0
    let held = 0
    const hold = (bytes: number): void => {
      const ofCaller = (this.bytesOf.get(callerId) ?? 0) + bytes
      if (ofCaller > 0) this.bytesOf.set(callerId, ofCaller)
      else this.bytesOf.delete(callerId)
      this.bytes += bytes
      held += bytes
    }
    try {
      return await work((bytes) => {
        if ((size += bytes) <= SMALL_BODY) return
        const besides = (this.bytesOf.get(callerId) ?? 0) - held
        if ((besides > 0 && besides + size > LIMITS.callerBodiesSize) || this.bytes - held + size > LIMITS.bodiesSize)
          throw new Refusal('busy', 'Too many large requests are under way. Try again in a moment.')
        hold(size - held)
      })
    } finally {
      if (held > 0) hold(-held)
    }
  }
}

const idOf = ({ actor, invitation }: Caller): string => actor?.id ?? invitation?.id ?? ''

export function countWrite({ admission }: { admission: Admission }, caller: Caller): Promise<void> {
  return admission.writes.count(idOf(caller))
}

/** A request waits for its turn with its body unread, and so costs next to no memory. */
export function admit<Result>(
  { admission }: { admission: Admission },
  caller: Caller,
  lane: Lane,
  work: (reserve: Reserve) => Promise<Result>,
): Promise<Result> {
  const id = idOf(caller)
  return admission.inTurn(id, lane, () => admission.withRoom(id, work))
}
