import { LIMITS } from '@/lib/model/limits'
import type { Tokens } from './tokens'
import type { Option, OptionStatement } from './types'

export const NO_OPTIONS: readonly Option[] = []

function readName(tokens: Tokens): string {
  let name = ''
  do {
    if (tokens.take('(')) {
      name += `(${tokens.dottedName('the name of an option').replace(/^\./, '')})`
      tokens.expect(')')
    } else {
      name += tokens.dottedName('the name of an option')
    }
  } while (tokens.token.startsWith('.') || name.endsWith('.'))
  return name
}

/** A constant, or a message or list in the text format. */
function readValue(tokens: Tokens, statement: OptionStatement, name: string, into: Option[], depth: number): void {
  if (depth > LIMITS.nesting) throw tokens.error(`Nesting is limited to ${LIMITS.nesting} levels.`)
  const { start, isString } = tokens
  const close = tokens.take('{') ? '}' : tokens.take('<') ? '>' : undefined
  if (close) {
    while (!tokens.take(close)) {
      const key = tokens.take('[') ? readBracketedKey(tokens) : tokens.name(`a name or "${close}"`)
      tokens.take(':')
      readValue(tokens, statement, `${name}.${key}`, into, depth + 1)
      if (!tokens.take(',')) tokens.take(';')
    }
  } else if (depth > 0 && tokens.take('[')) {
    while (!tokens.take(']')) {
      readValue(tokens, statement, name, into, depth + 1)
      if (tokens.token !== ']') tokens.expect(',')
    }
  } else {
    const sign = tokens.token === '-' || tokens.token === '+' ? tokens.next().replace('+', '') : ''
    if (!isString && !/^[\w.]/.test(tokens.token)) throw tokens.unexpected('a value')
    const value = isString ? tokens.string('a value') : sign + tokens.next()
    into.push({ name, value, isString, start, end: tokens.previousEnd, statement })
  }
}

/** An extension's name, or a type's URL. */
function readBracketedKey(tokens: Tokens): string {
  let key = tokens.dottedName('a name')
  while (tokens.take('/')) key += `/${tokens.dottedName('a name')}`
  tokens.expect(']')
  return `(${key})`
}

/** `name = value` */
export function readOption(tokens: Tokens, into: Option[]): void {
  const name = readName(tokens)
  tokens.expect('=')
  const statement = { name, start: tokens.start, end: tokens.start }
  readValue(tokens, statement, name, into, 0)
  statement.end = tokens.previousEnd
  // A message with no values in it still sets the option.
  if (into.at(-1)?.statement !== statement)
    into.push({ ...statement, name: `${name}.`, value: '', isString: false, statement })
}

/** `[name = value, …]`, if it is there. */
export function readInlineOptions(tokens: Tokens): readonly Option[] {
  if (!tokens.take('[')) return NO_OPTIONS
  const options: Option[] = []
  do readOption(tokens, options)
  while (tokens.take(','))
  tokens.expect(']')
  return options
}
