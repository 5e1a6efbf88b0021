import { createReadStream } from 'node:fs'
import { LIMITS } from '@/lib/model/limits'
import { UsageError } from './usage-error'

export interface Line {
  number: number
  text: string
}

/** The lines of a file that are not blank, a few at a time. `-` is standard input. */
export async function* batchesOfLines(path: string): AsyncGenerator<Line[]> {
  const input = path === '-' ? process.stdin : createReadStream(path, { highWaterMark: 256 * 1024 })
  let [number, unfinished] = [0, '']
  function* batchesOf(texts: string[]): Generator<Line[]> {
    // Trimming also takes a byte order mark, which files that were joined have on later lines too.
    const lines = texts.map((text) => ({ number: ++number, text: text.trim() })).filter(({ text }) => text !== '')
    const [first] = lines
    if (first?.text.includes('\0'))
      throw new UsageError(`${path}:${first.number}: the text is not UTF-8. Save it as UTF-8.`)
    if (first?.number === 1 && /^[[{]$/.test(first.text))
      throw new UsageError(`${path}: this is JSON over several lines. Write one event a line, as jq -c does.`)
    for (let at = 0; at < lines.length; at += LIMITS.validatedEvents) yield lines.slice(at, at + LIMITS.validatedEvents)
  }

  try {
    for await (const chunk of input.setEncoding('utf8') as AsyncIterable<string>) {
      // A chunk may end between the two characters of a line break.
      const texts = (unfinished + chunk).split(/\r?\n|\r(?!$)/)
      if ((texts[0]?.length ?? 0) > LIMITS.eventLength)
        throw new UsageError(
          `${path}:${number + 1}: a line is limited to ${LIMITS.eventLength} characters. Write one event a line.`,
        )
      unfinished = texts.pop() ?? ''
      yield* batchesOf(texts)
    }
  } catch (error) {
    const { syscall, code, message } = error as NodeJS.ErrnoException
    throw syscall ? new UsageError(`${path}: ${code === 'ENOENT' ? 'there is no such file.' : message}`) : error
  }
  yield* batchesOf([unfinished])
}
