// An estate's documents come to hundreds of megabytes, and the `yaml` package writes a dozen of those in a second.
// JSON's strings are valid YAML, so whatever is not plainly safe in another style is written as one.
import { unicodeEscape, type Json, type JsonObject } from '@/lib/model/json'
import { digitsOf, portableDigits } from '../exact-numbers'

/** What YAML forbids in a file, or some reader takes for a line break or for the start of the file. */
const UNPRINTABLE = /[\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff]/g
/** With those: all control characters but the line feed, and halves of surrogate pairs. */
const NEEDS_ESCAPE = /[^\n -~\xa0-\u2027\u202a-\ud7ff\ue000-\ufefe\uff00-\ufffd\u{10000}-\u{10ffff}]/u
const NOT_PLAIN = /^[^\w$/(]|[:\s]$|: | #|\n/
/** What YAML 1.1 or 1.2 may read as a truth value, null, a number or a date. */
const NOT_TEXT = /^(?:[yn]|yes|no|on|off|true|false|null|[\d_:]*\.?[\d_]*(?:e[-+]?\d*)?)$|^0[xob]|^\d{4}-\d/i
/** A block cannot start with white space, or end in more of it than one line break, without further marks. */
const NOT_A_BLOCK = /^\s|\s\n$|[^\S\n]$/
const LONGEST_SIMPLE_KEY = 1000

function inOneLine(text: string): string {
  if (!NOT_PLAIN.test(text) && !NOT_TEXT.test(text) && !NEEDS_ESCAPE.test(text)) return text
  return JSON.stringify(text.toWellFormed()).replace(UNPRINTABLE, unicodeEscape)
}

/** `newline` is a line break with the indentation of what stands inside the value. */
function textOf(text: string, newline: string): string {
  if (!text.includes('\n') || NOT_A_BLOCK.test(text) || NEEDS_ESCAPE.test(text)) return inOneLine(text)
  const lines = text.trimEnd().replace(/\n(?!\n)/g, newline)
  return `${text.endsWith('\n') ? '|' : '|-'}${newline}${lines}`
}

const numberOf = (number: number): string => portableDigits(String(number)).replace('Infinity', '.inf')

/** `lead` goes before the first item or member of a collection, where `newline` goes before the others. */
function write(value: Json, lead: string, newline: string): string {
  if (typeof value === 'string') return ` ${digitsOf(value) ?? textOf(value, newline)}`
  if (typeof value !== 'object' || value === null) return ` ${typeof value === 'number' ? numberOf(value) : value}`
  const inner = `${newline}  `
  let text = ''
  if (Array.isArray(value)) {
    for (const item of value) text += `${text ? newline : lead}-${write(item, ' ', inner)}`
    return text || ' []'
  }
  for (const key of Object.keys(value)) {
    const member = value[key]
    if (member === undefined) continue
    const name = inOneLine(key)
    const head = name.length > LONGEST_SIMPLE_KEY ? `? ${name}${newline}` : name
    text += `${text ? newline : lead}${head}:${write(member, inner, inner)}`
  }
  return text || ' {}'
}

/** In block style, with no line folded. It reads the same in YAML 1.1 and 1.2. Half of a surrogate pair becomes U+FFFD. */
export function yamlText(document: JsonObject): string {
  return `${write(document, '', '\n')}\n`
}
