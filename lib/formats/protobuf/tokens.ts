import { parseInteger } from './scalars'

export class ProtoSyntaxError extends Error {
  constructor(
    message: string,
    readonly start: number,
    readonly end: number,
  ) {
    super(message)
  }
}

/** A dotted name is one token, and so is a number with its exponent. */
const WORD = /\.?\d[\w.]*(?:(?<=[eE])[+-]\d+)?|[\w.]+/y
const SPACE = /[ \t-\r\uFEFF]*/y
const REST_OF_LINE = /[^\r\n]*/y
const NAME = /^[A-Za-z_]\w*$/
const DOTTED_NAME = /^\.?[A-Za-z_]\w*(\.[A-Za-z_]\w*)*$/
const PLAIN_NUMBER = /^[1-9]\d{0,9}$/
const ESCAPE = /\\(?:[xX]([\da-fA-F]{1,2})|([0-7]{1,3})|u([\da-fA-F]{4})|U(000[\da-fA-F]{5}|0010[\da-fA-F]{4})|(.))/g
const ESCAPED = new Map(Object.entries({ a: '\x07', b: '\b', f: '\f', n: '\n', r: '\r', t: '\t', v: '\v' }))

function unescape(literal: string): string {
  return literal.replace(ESCAPE, (_, hex?: string, octal?: string, short?: string, long?: string, other?: string) => {
    if (other !== undefined) return ESCAPED.get(other) ?? other
    return String.fromCodePoint(Number.parseInt(octal ?? hex ?? short ?? long ?? '', octal ? 8 : 16))
  })
}

/** Reads a `.proto` text one token at a time. */
export class Tokens {
  /** The token that comes next. Empty at the end of the text. */
  token = ''
  start = 0
  /** Where the token before it ends. */
  previousEnd = 0

  constructor(private readonly text: string) {
    this.next()
  }

  get isString(): boolean {
    return this.token[0] === '"' || this.token[0] === "'"
  }

  /** Returns the current token, and moves on. */
  next(): string {
    const { token, text } = this
    this.previousEnd = this.start + token.length
    const start = (this.start = WORD.lastIndex = this.skipGap(this.previousEnd))
    const first = text.charAt(start)
    if (first === '"' || first === "'") this.token = text.slice(start, this.stringEnd(start, first))
    else this.token = first !== '=' && first !== ';' && WORD.test(text) ? text.slice(start, WORD.lastIndex) : first
    return token
  }

  take(token: string): boolean {
    if (this.token !== token) return false
    this.next()
    return true
  }

  expect(token: string): void {
    if (this.take(token)) return
    // What is missing belongs after the last token, which may be lines above the next.
    if (token === ';') throw new ProtoSyntaxError('A ";" is missing here.', this.previousEnd - 1, this.previousEnd)
    throw this.unexpected(`"${token}"`)
  }

  name(what: string): string {
    if (!NAME.test(this.token)) throw this.unexpected(what)
    return this.next()
  }

  dottedName(what: string): string {
    if (!DOTTED_NAME.test(this.token.replace(/\.$/, '')) && this.token !== '.') throw this.unexpected(what)
    let name = this.next()
    while (name.endsWith('.') ? /^[A-Za-z_]/.test(this.token) : this.token.startsWith('.')) name += this.next()
    return name
  }

  integer(what: string): number {
    if (PLAIN_NUMBER.test(this.token)) return Number(this.next())
    const sign = this.take('-') ? '-' : ''
    const value = parseInteger(sign + this.token)
    if (value === undefined) throw this.unexpected(what)
    this.next()
    return Number(value)
  }

  /** Strings that follow each other are one. */
  string(what: string): string {
    if (!this.isString) throw this.unexpected(what)
    let value = ''
    while (this.isString) value += unescape(this.next().slice(1, -1))
    return value
  }

  unexpected(what: string): ProtoSyntaxError {
    if (this.token === '\0' || this.token === '\uFFFD')
      return this.error('The text is not UTF-8. Save the file as UTF-8.')
    let found = this.token === '' ? 'the end of the text' : JSON.stringify(this.token.slice(0, 40))
    if (/^\s/.test(this.token)) found = 'a special space, such as a no-break space'
    return this.error(`Expected ${what}, but found ${found}.`)
  }

  error(message: string): ProtoSyntaxError {
    return new ProtoSyntaxError(message, this.start, this.start + this.token.length)
  }

  private skipGap(from: number): number {
    const { text } = this
    for (let at = from; ;) {
      if (text.charCodeAt(at) <= 0x20 || at === 0) {
        SPACE.lastIndex = at
        SPACE.test(text)
        at = SPACE.lastIndex
      }
      if (text[at] !== '/') return at
      if (text[at + 1] === '/') {
        REST_OF_LINE.lastIndex = at
        REST_OF_LINE.test(text)
        at = REST_OF_LINE.lastIndex
      } else if (text[at + 1] === '*') {
        const close = text.indexOf('*/', at + 2)
        if (close === -1) throw new ProtoSyntaxError('This comment is never closed.', at, at + 2)
        at = close + 2
      } else {
        return at
      }
    }
  }

  private stringEnd(start: number, quote: string): number {
    const { text } = this
    for (let at = start + 1; at < text.length && text[at] !== '\n'; at += text[at] === '\\' ? 2 : 1) {
      if (text[at] === quote) return at + 1
    }
    throw new ProtoSyntaxError('This string has no closing quote.', start, start + 1)
  }
}
