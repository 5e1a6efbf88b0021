import { fromPointer } from '@/lib/model/json'

/** Where a JSON value stands in its text. */
export interface Span {
  /** Its key's offset, or `start` when it has no key. */
  keyStart: number
  start: number
  end: number
}

const QUOTE = 0x22
const BACKSLASH = 0x5c
const FILLER = /[\s,:]*/y
const LITERAL = /[^\s,\]}]*/y

/**
 * Finds values in JSON text by pointer. One pass pairs the brackets, and only the containers on a pointer's way are
 * then split into members, which costs a tenth of a syntax tree.
 */
export class JsonOutline {
  readonly root: Span
  private readonly containerEnds = new Map<number, number>()
  private readonly knownMembers = new Map<number, Map<string, Span>>()

  constructor(readonly text: string) {
    const open: number[] = []
    for (let at = 0; at < text.length; at++) {
      const code = text.charCodeAt(at)
      if (code === QUOTE) at = this.stringEnd(at) - 1
      else if (code === 0x7b || code === 0x5b) open.push(at)
      else if (code === 0x7d || code === 0x5d) this.containerEnds.set(open.pop() ?? -1, at + 1)
    }
    const start = this.skip(FILLER, 0)
    this.root = { keyStart: start, start, end: this.valueEnd(start) }
  }

  /** The deepest value on the pointer's way, and the segments that lead on from it to nothing. */
  nearest(pointer: string): { span: Span; parent?: Span; missing: string[] } {
    const segments = fromPointer(pointer)
    let span = this.root
    let parent: Span | undefined
    for (const [depth, segment] of segments.entries()) {
      const member = this.members(span).get(segment)
      if (!member) return { span, parent, missing: segments.slice(depth) }
      parent = span
      span = member
    }
    return { span, parent, missing: [] }
  }

  /** By key, or by index in an array. */
  members(container: Span): Map<string, Span> {
    const known = this.knownMembers.get(container.start)
    if (known) return known
    const members = new Map<string, Span>()
    this.knownMembers.set(container.start, members)
    if (!this.containerEnds.has(container.start)) return members

    const isObject = this.text[container.start] === '{'
    for (let keyStart = this.skip(FILLER, container.start + 1); keyStart < container.end - 1;) {
      const keyEnd = isObject ? this.stringEnd(keyStart) : keyStart
      const start = isObject ? this.skip(FILLER, keyEnd) : keyStart
      const end = this.valueEnd(start)
      members.set(isObject ? this.key(keyStart, keyEnd) : String(members.size), { keyStart, start, end })
      keyStart = this.skip(FILLER, end)
    }
    return members
  }

  private key(start: number, end: number): string {
    const written = this.text.slice(start + 1, end - 1)
    try {
      return written.includes('\\') ? (JSON.parse(`"${written}"`) as string) : written
    } catch {
      return written
    }
  }

  private valueEnd(start: number): number {
    if (this.text.charCodeAt(start) === QUOTE) return this.stringEnd(start)
    return this.containerEnds.get(start) ?? Math.max(this.skip(LITERAL, start), start + 1)
  }

  private stringEnd(start: number): number {
    for (let at = this.text.indexOf('"', start + 1); at !== -1; at = this.text.indexOf('"', at + 1)) {
      let escapes = 0
      while (this.text.charCodeAt(at - escapes - 1) === BACKSLASH) escapes++
      if (escapes % 2 === 0) return at + 1
    }
    return this.text.length
  }

  private skip(pattern: RegExp, from: number): number {
    pattern.lastIndex = from
    return pattern.test(this.text) ? pattern.lastIndex : this.text.length
  }
}

let latest: JsonOutline | undefined

/** Findings and their quick fixes ask about one text many times over, so the last outline is kept. */
export function outlineOf(text: string): JsonOutline {
  if (latest?.text !== text) latest = new JsonOutline(text)
  return latest
}
