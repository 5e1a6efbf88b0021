import {
  Composer,
  type CST,
  type Document,
  isAlias,
  isMap,
  isNode,
  isPair,
  isScalar,
  isSeq,
  Lexer,
  LineCounter,
  type Node,
  Parser,
  type YAMLError,
} from 'yaml'
import type { TextRange } from '@/lib/model/finding'
import { fromPointer, isTooDeep, type Json } from '@/lib/model/json'
import { LIMITS } from '@/lib/model/limits'
import { withRoundedNumbers } from '../exact-numbers'
import { markRoundedNumbers, mayHaveRoundedNumbers } from './yaml-numbers'

/** A document of a YAML stream, or an item of a document that is a list. */
export interface YamlItem {
  value: unknown
  /** The same, with a mark on each number that `value` has rounded. */
  exact: Json
  /** The place of the nearest part that exists: a scalar itself, or the key of anything larger. */
  locate(pointer: string, part?: 'key'): TextRange | undefined
}

export interface YamlStream {
  /** After an error, these are only what could be made out. */
  items: YamlItem[]
  error?: { message: string; range: TextRange }
}

const TOO_DEEP = `It is nested more than ${LIMITS.nesting} levels deep`

/** Text pasted from a page fails in ways that the library's words do not explain. */
function causeOf({ code, message, pos: [start, end] }: YAMLError, text: string): string {
  const marked = text.slice(start, end + 1)
  if (marked.includes('```')) return 'It has a Markdown code fence, which is not YAML'
  if (marked.includes('\u00A0')) return 'It has a no-break space where YAML needs a plain one'
  return code === 'RESOURCE_EXHAUSTION' ? TOO_DEEP : message
}

function offsetsOf(document: Document, path: readonly string[], part?: 'key'): readonly number[] | undefined {
  let node: unknown = document.contents
  let key: unknown
  for (const segment of path) {
    const parent = isAlias(node) ? node.resolve(document) : node
    const pair = isMap(parent) ? parent.items.find((item) => String(item.key) === segment) : undefined
    const item = isSeq(parent) ? parent.items[Number(segment)] : undefined
    if (!pair && !item) break
    key = pair?.key
    node = pair ? pair.value : item
  }
  const isWritten = isScalar(node) && node.source !== ''
  const shown = part !== 'key' && isWritten ? node : (key ?? (isMap(node) ? node.items[0]?.key : undefined) ?? node)
  return isNode(shown) ? (shown.range ?? undefined) : undefined
}

/** It stops at too great a depth, where the library would build all of it first, and an error for each level. */
function* tokensOf(text: string, { addNewLine }: LineCounter): Generator<CST.Token> {
  const parser = new Parser(addNewLine)
  addNewLine(0)
  for (const lexeme of new Lexer().lex(text)) {
    yield* parser.next(lexeme)
    if (parser.stack.length > 2 * LIMITS.nesting) throw new RangeError(TOO_DEEP)
  }
  yield* parser.end()
}

/** The library's own check compares each key with every other. */
function repeatedKey(node: unknown): Node | undefined {
  if (!isMap(node) && !isSeq(node)) return undefined
  const seen = new Set()
  for (const item of node.items) {
    const { key, value } = isPair(item) ? item : { key: undefined, value: item }
    if (isScalar(key) && seen.size === seen.add(key.value).size) return key
    const inner = repeatedKey(value)
    if (inner) return inner
  }
  return undefined
}

/** Reads YAML, and so JSON too, keeping the place of every part. */
export function readYaml(text: string): YamlStream {
  const lineCounter = new LineCounter()
  const rangeOf = ([start = 0, end = start]: readonly number[]): TextRange => {
    const [from, to] = [lineCounter.linePos(start), lineCounter.linePos(end)]
    return { line: from.line, column: from.col, endLine: to.line, endColumn: to.col }
  }
  const stream: YamlStream = { items: [] }
  const mayRound = mayHaveRoundedNumbers(text)
  const fail = (message: string, offsets: readonly number[]): void => {
    stream.error ??= { message: `${message}.`, range: rangeOf(offsets) }
  }

  try {
    const composer = new Composer({ merge: true, resolveKnownTags: false, uniqueKeys: false, logLevel: 'error' })
    // YAML counts a lone carriage return as a line break, and the library does not.
    for (const document of composer.compose(tokensOf(text.replace(/\r(?!\n)/g, '\n'), lineCounter))) {
      const [error] = document.errors
      if (error) fail(causeOf(error, text), error.pos)
      const hasMarks = mayRound && markRoundedNumbers(document)
      const repeated = repeatedKey(document.contents)
      if (repeated) fail('Map keys must be unique', repeated.range?.slice(0, 2) ?? document.range)
      try {
        const value = document.toJS() as Json
        if (isTooDeep(value, LIMITS.nesting)) fail(TOO_DEEP, document.range)
        else if (value !== null) {
          for (const [index, item] of (Array.isArray(value) ? value : [value]).entries()) {
            const prefix = Array.isArray(value) ? [String(index)] : []
            const locate: YamlItem['locate'] = (pointer, part) =>
              rangeOf(offsetsOf(document, [...prefix, ...fromPointer(pointer)], part) ?? document.range)
            stream.items.push({ value: hasMarks ? withRoundedNumbers(item) : item, exact: item, locate })
          }
        }
      } catch (cause) {
        if (cause instanceof RangeError) throw cause
        fail((cause as Error).message, document.range)
      }
    }
  } catch {
    fail(TOO_DEEP, [0])
  }
  return stream
}
