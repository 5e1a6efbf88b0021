import { setImmediate } from 'node:timers/promises'
import type { Context as Exchange } from 'hono'
import { stream } from 'hono/streaming'
import type { Progress } from '@/lib/server/use-case'
import { problemOf } from './problem'
import { PARTS_TYPE, PROGRESS_TYPE, type StreamedLine } from './protocol'

const ITEMS_A_PART = 200

/** No line is then longer than a string may be, or takes long enough to write that readers would notice. */
function* inParts(result: object): Generator<StreamedLine> {
  const lists = Object.entries(result).filter(([, value]) => Array.isArray(value) && value.length > ITEMS_A_PART)
  for (const [part, items] of lists) {
    for (let start = 0; start < items.length; start += ITEMS_A_PART)
      yield { part, items: items.slice(start, start + ITEMS_A_PART) }
  }
  yield { result: { ...result, ...Object.fromEntries(lists.map(([part]) => [part, []])) } }
}

export function wantsStream({ req }: Exchange): boolean {
  return req.header('accept') === PROGRESS_TYPE || req.header('accept') === PARTS_TYPE
}

/** Answers at once, and calls `done` when `run` has ended. */
export function streamAnswer(
  exchange: Exchange,
  run: (report: (progress: Progress) => void) => Promise<unknown>,
  done: () => void,
): Response {
  exchange.header('content-type', PROGRESS_TYPE)
  const linesOf = (result: unknown): Iterable<StreamedLine> =>
    exchange.req.header('accept') === PARTS_TYPE ? inParts(result as object) : [{ result }]
  return stream(exchange, async (output) => {
    const send = (line: StreamedLine): Promise<unknown> => output.writeln(JSON.stringify(line))
    const outcome = run((progress) => void send({ progress })).finally(done)
    for (const line of await outcome.then(linesOf, (error) => [problemOf(error)])) {
      await send(line)
      await setImmediate()
    }
  })
}
