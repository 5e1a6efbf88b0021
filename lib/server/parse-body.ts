import { LIMITS } from '@/lib/model/limits'
import { Refusal } from './refusal'

const decoder = new TextDecoder('utf-8', { fatal: true })

function endOfString(text: string, start: number): number {
  for (let at = text.indexOf('"', start + 1); at >= 0; at = text.indexOf('"', at + 1)) {
    let before = at - 1
    while (text[before] === '\\') before--
    if ((at - before) % 2 === 1) return at
  }
  return text.length
}

/** Before a body is parsed, since `{},` over and over takes twenty times its size once it is. */
export function checkStructure(json: string): void {
  let depth = 0
  let values = 0
  for (let at = 0; at < json.length; at++) {
    const character = json[at]
    if (character === '"') at = endOfString(json, at)
    else if (character === ']' || character === '}') depth--
    else if (character === ',' || character === '[' || character === '{') {
      if (character !== ',' && ++depth > LIMITS.requestNesting)
        throw new Refusal('too-large', `The body may be nested ${LIMITS.requestNesting} levels deep at most.`)
      if (++values > LIMITS.requestValues)
        throw new Refusal('too-large', `The body may hold ${LIMITS.requestValues.toLocaleString('en')} values at most.`)
    }
  }
}

function decode(bytes: Uint8Array | undefined): string {
  try {
    return decoder.decode(bytes)
  } catch {
    throw new Refusal('invalid', 'The body is not UTF-8, as JSON has to be.')
  }
}

/** The JSON in a request's body, or undefined for an empty one. */
export function parseBody(chunks: Uint8Array[]): unknown {
  const text = decode(chunks.length === 1 ? chunks[0] : Buffer.concat(chunks))
  checkStructure(text)
  try {
    return text ? JSON.parse(text) : undefined
  } catch (error) {
    throw new Refusal('invalid', `The body is not JSON: ${(error as Error).message}`)
  }
}
