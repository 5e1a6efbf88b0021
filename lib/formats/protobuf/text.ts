// What is read from a file's text and not its meaning: places, comments and the canonical form.
import type { TextRange } from '@/lib/model/finding'
import { TextLines } from '../text-lines'
import { readFile } from './syntax'
import { ProtoSyntaxError, Tokens } from './tokens'
import {
  fieldPlace,
  type Declaration,
  type Enum,
  type EnumValue,
  type Field,
  type Message,
  type ProtoFile,
  type Service,
} from './types'

type Outline = Map<string, Message | Enum | Field | EnumValue | Service>

let latest: { text: string; outline: Outline } | undefined

/** Each declaration by its pointer, as in `/messages/Order/fields/total`. Findings ask about one text many times over. */
export function outlineOf(text: string): Outline {
  if (latest?.text === text) return latest.outline
  const outline: Outline = new Map()
  latest = { text, outline }
  const file = readFile(text)
  if (file instanceof ProtoSyntaxError) return outline
  for (const scope of [file, ...file.definitions]) {
    if (scope.kind === 'message' && scope.isMapEntry) continue
    if (scope.kind !== 'file') outline.set(scope.pointer, scope)
    if (scope.kind === 'enum')
      for (const value of scope.values) outline.set(`${scope.pointer}/values/${value.name}`, value)
    else
      for (const field of scope.extensions.concat(scope.kind === 'file' ? [] : scope.fields))
        outline.set(fieldPlace(field).pointer, field)
  }
  for (const service of file.services) outline.set(`/services/${service.name}`, service)
  return outline
}

/** A pointer to nothing gets the first declaration. */
export function locateInProto(text: string, pointers: readonly string[]): (TextRange | undefined)[] {
  const outline = outlineOf(text)
  const lines = new TextLines(text)
  const [first = { start: 0, end: 0 }] = outline.values()
  return pointers.map((pointer) => {
    const { start, end } = outline.get(pointer) ?? first
    return lines.range(start, end)
  })
}

const COMMENT = /\/\/+([^\r\n]*)|\/\*+([^]*?)\*\//g
const TRAILING_COMMENT = /[ \t]*(?:\/\/+(.*)|\/\*+(.*?)\*\/)/y

function wordsIn([, line, block = '']: RegExpMatchArray): string {
  return (line ?? block.replace(/^[ \t]*\*+/gm, '')).replace(/\s+/g, ' ').trim()
}

/** The comments directly above a declaration, or else the one after it on its line. */
export function commentOn({ text }: ProtoFile, { gapStart, start, end }: Declaration): string | undefined {
  const gap = text.slice(gapStart, start).replace(/\r\n?/g, '\n')
  const leading: string[] = []
  let next = gap.length
  for (const comment of gap.includes('/') ? [...gap.matchAll(COMMENT)].reverse() : []) {
    const lineBreaks = gap.slice(comment.index + comment[0].length, next).split('\n').length - 1
    const trailsPrevious = gapStart > 0 && lineBreaks > 0 && gap.lastIndexOf('\n', comment.index) === -1
    if (lineBreaks > 1 || trailsPrevious) break
    leading.push(wordsIn(comment))
    next = comment.index
  }
  TRAILING_COMMENT.lastIndex = end
  const trailing = leading.length === 0 ? TRAILING_COMMENT.exec(text) : null
  return (trailing ? wordsIn(trailing) : leading.reverse().filter(Boolean).join(' ')) || undefined
}

/** The tokens, and the words of the comments, with single spaces between. */
export function canonicalText(text: string): string | undefined {
  const parts: string[] = []
  try {
    for (const tokens = new Tokens(text); ; parts.push(tokens.next())) {
      const gap = text.slice(tokens.previousEnd, tokens.start)
      const words = gap.includes('/') ? [...gap.matchAll(COMMENT)].map(wordsIn).filter(Boolean).join(' ') : ''
      if (words) parts.push(`// ${words}\n`)
      if (tokens.token === '') return parts.join(' ')
    }
  } catch (error) {
    if (error instanceof ProtoSyntaxError) return undefined
    throw error
  }
}
