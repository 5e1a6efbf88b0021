// Users' text enters a snippet only through these, and never inside a comment.

import { unicodeEscape } from '@/lib/model/json'
import { digitsOf, withoutMarks } from '../exact-numbers'
import type { Value } from './snippet'

/** JSON with no character that a source file's encoding, or a terminal, could take for something else. */
export function asciiJson(value: unknown, indent?: number): string {
  return withoutMarks(JSON.stringify(value, null, indent)).replace(/[\u007f-\uffff]/g, unicodeEscape)
}

function block(open: string, items: string[], close: string, indent: string): string {
  if (items.length === 0) return open + close
  return `${open}\n${items.map((item) => `${indent}${item.replaceAll('\n', `\n${indent}`)},\n`).join('')}${close}`
}

export function typeScriptLiteral(value: unknown): string {
  if (Array.isArray(value)) return block('[', value.map(typeScriptLiteral), ']', '  ')
  if (typeof value !== 'object' || value === null) return asciiJson(value)
  // Written plainly, __proto__ would set the object's prototype.
  const keyOf = (key: string): string =>
    key === '__proto__' ? '["__proto__"]' : /^[a-z_]\w*$/i.test(key) ? key : asciiJson(key)
  const members = Object.entries(value).map(([key, member]) => `${keyOf(key)}: ${typeScriptLiteral(member)}`)
  return block('{', members, '}', '  ')
}

export function pythonLiteral(value: unknown): string {
  if (value === null) return 'None'
  if (typeof value === 'boolean') return value ? 'True' : 'False'
  if (typeof value === 'number') return Number.isFinite(value) ? String(value) : `float("${value}")`
  if (typeof value === 'bigint') return String(value)
  const digits = digitsOf(value)
  if (digits !== undefined) return digits
  // Python does not join escaped surrogates into one character.
  if (typeof value === 'string') {
    return JSON.stringify(value).replace(/[^ -~]/gu, (character) => {
      const code = (character.codePointAt(0) ?? 0).toString(16)
      return code.length > 4 ? `\\U${code.padStart(8, '0')}` : `\\u${code.padStart(4, '0')}`
    })
  }
  if (value instanceof Uint8Array) return `bytes([${value.join(', ')}])`
  if (Array.isArray(value)) return block('[', value.map(pythonLiteral), ']', '    ')
  const members = Object.entries(value as object).map(
    ([key, member]) => `${pythonLiteral(key)}: ${pythonLiteral(member)}`,
  )
  return block('{', members, '}', '    ')
}

/** JSON never has three quotes in a row, so only its backslashes need escaping. */
export function javaTextBlock(json: unknown): string {
  return `"""\n${asciiJson(json, 2).replaceAll('\\', '\\\\').replace(/^/gm, '    ')}\n    """`
}

export function shellWord(value: Value): string {
  if (typeof value === 'object') return `"\${${value.env}:?}"`
  // No argument can hold a NUL.
  const text = String(value).replaceAll('\0', '')
  return /^[\w.,:/=@%+-]+$/.test(text) ? text : `'${text.replaceAll("'", `'\\''`)}'`
}
