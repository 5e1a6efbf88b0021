import { canonicalJson } from '@/lib/model/digest'
import type { TextRange } from '@/lib/model/finding'
import { isJsonObject, toPointer, type Json } from '@/lib/model/json'
import { LIMITS } from '@/lib/model/limits'
import type { SchemaProblem } from './format'
import { outlineOf } from './json-outline'
import { findSyntaxFault } from './json-syntax'
import { BOM, TextLines } from './text-lines'

export interface JsonDocument {
  value: Json
  /** The digits, as written, of each number beyond 2^53, by pointer. `value` holds these rounded. */
  wideNumbers: ReadonlyMap<string, string>
}

export type ParsedJson = (JsonDocument & { problem?: undefined }) | { value?: undefined; problem: SchemaProblem }

const NO_NUMBERS: ReadonlyMap<string, string> = new Map()
const WIDE_NUMBER = 1
const TOO_DEEP = 2
/** A marker on a longer value would underline the whole screen. */
const MARKED_LINES = 8

/** Never throws: text that is not JSON, or is past a limit, gives a `problem` with its place. */
export function parseJson(text: string, maxLength: number = LIMITS.schemaLength): ParsedJson {
  if (text.length > maxLength) {
    return refuse(text.slice(0, 1), `The text is longer than the limit of ${maxLength} characters.`, 0, 0)
  }
  // A space in place of the mark keeps every offset.
  const json = text.startsWith(BOM) ? ` ${text.slice(1)}` : text
  try {
    const value = JSON.parse(json) as Json
    const seen = survey(value, 0)
    if (!(seen & TOO_DEEP)) return { value, wideNumbers: seen ? findWideNumbers(text, value) : NO_NUMBERS }
  } catch {
    if (json.trim() === '') return refuse(text, 'The text is empty.', 0, 0)
  }
  const { message, offset, length } = findSyntaxFault(json)
  return refuse(text, message, offset, length)
}

function refuse(text: string, message: string, offset: number, length: number): ParsedJson {
  const range = new TextLines(text).range(offset, offset + length)
  return { problem: { severity: 'error', pointer: '', message, range } }
}

function survey(value: Json | undefined, depth: number): number {
  if (typeof value === 'number') return Math.abs(value) > Number.MAX_SAFE_INTEGER ? WIDE_NUMBER : 0
  if (typeof value !== 'object' || value === null) return 0
  if (depth >= LIMITS.nesting) return TOO_DEEP
  let seen = 0
  if (Array.isArray(value)) {
    for (const item of value) if (typeof item !== 'string') seen |= survey(item, depth + 1)
  } else {
    for (const key in value) {
      const member = value[key]
      if (typeof member !== 'string') seen |= survey(member, depth + 1)
    }
  }
  return seen
}

function findWideNumbers(text: string, root: Json): Map<string, string> {
  const digits = new Map<string, string>()
  const path: string[] = []
  const visit = (value: Json): void => {
    if (typeof value === 'number' && Math.abs(value) > Number.MAX_SAFE_INTEGER) {
      const { span } = outlineOf(text).nearest(toPointer(path))
      digits.set(toPointer(path), text.slice(span.start, span.end))
    } else if (typeof value === 'object' && value !== null) {
      for (const [key, member] of Object.entries(value)) {
        path.push(key)
        visit(member)
        path.pop()
      }
    }
  }
  visit(root)
  return digits
}

/** With no white space, sorted keys, and every digit of wide numbers. */
export function canonicalDocument({ value: root, wideNumbers }: JsonDocument): string {
  if (wideNumbers.size === 0) return canonicalJson(root)
  const write = (value: Json, pointer: string): string => {
    const inner = (member: Json, key: string | number): string => write(member, pointer + toPointer([key]))
    if (Array.isArray(value)) return `[${value.map(inner).join(',')}]`
    if (!isJsonObject(value)) return wideNumbers.get(pointer) ?? JSON.stringify(value)
    const keys = Object.keys(value).sort()
    return `{${keys.map((key) => `${JSON.stringify(key)}:${inner(value[key] ?? null, key)}`).join(',')}}`
  }
  return write(root, '')
}

/** `Format.canonical` for a language written in JSON. `respell` picks one of the ways in which it can say a thing. */
export function canonicalJsonText(text: string, respell = (value: Json): Json => value): string | undefined {
  const document = parseJson(text)
  return document.problem ? undefined : canonicalDocument({ ...document, value: respell(document.value) })
}

/** Each range starts at the value's key. A pointer to nothing gets the nearest value on its way. */
export function locateInJson(text: string, pointers: readonly string[]): TextRange[] {
  if (pointers.length === 0) return []
  const outline = outlineOf(text)
  const lines = new TextLines(text)
  return pointers.map((pointer) => {
    const { span } = outline.nearest(pointer)
    const range = lines.range(span.keyStart, span.end)
    return range.endLine - range.line < MARKED_LINES ? range : lines.range(span.keyStart, span.start + 1)
  })
}

/** On one line, as people write it: `{"id": 1, "tags": ["a", "b"]}`. */
export function inlineJson(value: Json): string {
  if (Array.isArray(value)) return `[${value.map(inlineJson).join(', ')}]`
  if (!isJsonObject(value)) return JSON.stringify(value)
  const members = Object.entries(value).map(([key, member]) => `${JSON.stringify(key)}: ${inlineJson(member)}`)
  return `{${members.join(', ')}}`
}
