import { setImmediate } from 'node:timers/promises'
import type { HttpBindings } from '@hono/node-server'
import type { Context as Exchange } from 'hono'
import { stream } from 'hono/streaming'
import { logError } from '@/lib/server/log'
import type { Progress } from '@/lib/server/use-case'
import { isInPieces, type Pieces } from '@/lib/server/views/pieces'
import { problemOf } from './problem'
import { PARTS_TYPE, PROGRESS_TYPE, type StreamedLine } from './protocol'

type Run = (report?: (progress: Progress) => void) => Promise<unknown>
type Texts = AsyncGenerator<string, void>

const ITEMS_A_PART = 200

const lineOf = (line: StreamedLine): string => `${JSON.stringify(line)}\n`

/** The text of the one object that the pieces make up. Nothing comes before the first piece has. */
async function* jsonOf(pieces: Pieces, before = '', after = ''): Texts {
  let open: { name: string; isList: boolean; isEmpty: boolean } | undefined
  for await (const piece of pieces) {
    let text = ''
    for (const [name, value] of Object.entries(piece)) {
      const isList = Array.isArray(value)
      if (name !== open?.name) {
        text += `${!open ? `${before}{` : open.isList ? '],' : ','}${JSON.stringify(name)}:${isList ? '[' : ''}`
        open = { name, isList, isEmpty: true }
      }
      const written = isList ? JSON.stringify(value).slice(1, -1) : JSON.stringify(value)
      if (!written) continue
      text += open.isEmpty ? written : `,${written}`
      open.isEmpty = false
    }
    yield text
  }
  yield `${open?.isList ? ']' : ''}}${after}`
}

/** No line is then longer than a string may be, or takes long enough to write that readers would notice. */
async function* partsOf(pieces: Pieces | object[]): Texts {
  const result: Record<string, unknown> = {}
  const long = new Set<string>()
  for await (const piece of pieces) {
    for (const [part, value] of Object.entries(piece)) {
      const items = (result[part] = Array.isArray(value) ? [result[part] ?? [], value].flat() : value)
      if (!Array.isArray(items) || (items.length <= ITEMS_A_PART && !long.has(part))) continue
      long.add(part)
      result[part] = []
      for (let start = 0; start < items.length; start += ITEMS_A_PART)
        yield lineOf({ part, items: items.slice(start, start + ITEMS_A_PART) })
    }
  }
  yield lineOf({ result })
}

/** A result that breaks off ends its line, so that the error has one of its own. */
async function* linesOf(outcome: Promise<unknown>, inParts: boolean): Texts {
  let last = '\n'
  try {
    const result = await outcome
    if (inParts) yield* partsOf(isInPieces(result) ? result : [result as object])
    else if (!isInPieces(result)) yield lineOf({ result })
    else for await (const text of jsonOf(result, '{"result":', '}\n')) yield (last = text)
  } catch (error) {
    yield (last.endsWith('\n') ? '' : '\n') + lineOf(problemOf(error))
  }
}

/** Calls `answer` as soon as the status is known, and ends when the work has. It goes at the reader's pace. */
export async function writeAnswer(exchange: Exchange, run: Run, answer: (response: Response) => void): Promise<void> {
  const { outgoing } = (exchange.env ?? {}) as Partial<HttpBindings>
  const accept = exchange.req.header('accept')

  function send(type: string, textsOf: (write: (text: string) => void) => Texts): Promise<void> {
    exchange.header('content-type', type)
    return new Promise((done) =>
      answer(
        stream(exchange, async (output) => {
          if (outgoing?.destroyed) output.abort()
          outgoing?.once('close', () => output.abort())
          try {
            for await (const text of textsOf((early) => void output.write(early))) {
              if (output.aborted) break
              await output.write(text)
              await setImmediate()
            }
          } catch (error) {
            // The status has been sent, so only a broken connection can say that the rest is missing.
            logError('request', error)
            outgoing?.destroy()
          }
          done()
        }),
      ),
    )
  }

  if (accept === PROGRESS_TYPE || accept === PARTS_TYPE) {
    return send(PROGRESS_TYPE, (write) =>
      linesOf(
        run((progress) => write(lineOf({ progress }))),
        accept === PARTS_TYPE,
      ),
    )
  }
  const result = await run()
  if (!isInPieces(result)) return answer(exchange.json(result as object))
  const texts = jsonOf(result)
  const first = await texts.next()
  return send('application/json', (write) => (write(first.value ?? ''), texts))
}
