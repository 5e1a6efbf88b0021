// A number that a double would change travels through a document as a string behind a mark.
import { compareNumber, isNumber } from 'lossless-json'
import { isJsonObject, type Json } from '@/lib/model/json'

/** It starts with a noncharacter, which Unicode sets aside for a program's own use. */
const MARK = '\uFDD0number:'
const NUMBER = String.raw`-?\d+(?:\.\d+)?(?:[eE][+-]?\d+)?`
const MARKED = new RegExp(`^${MARK}(${NUMBER})$`)
const MARKED_IN_JSON = new RegExp(`"${MARK}(${NUMBER})"`, 'g')
const STRING_OR_NUMBER = /"[^"\\]*(?:\\.[^"\\]*)*"|(-?\d[\d.eE+-]*)/g
/** A double keeps any 15 digits, and any exponent of two. */
const LONG_DIGITS = /[\d.]{16}|[\d.][eE][+-]?\d{3}/

export const marked = (digits: string): string => MARK + digits

/** Undefined for all but a marked number. */
export function digitsOf(value: unknown): string | undefined {
  return typeof value === 'string' && value.startsWith(MARK) ? MARKED.exec(value)?.[1] : undefined
}

/** A quick look, which is false for nearly every text. */
export const mayBeRounded = (text: string): boolean => LONG_DIGITS.test(text)

/** Whether JavaScript would write back another number, or an integer in the form of a fraction. */
export function isRounded(digits: string): boolean {
  if (!mayBeRounded(digits) || !isNumber(digits)) return false
  const number = Number(digits)
  if (/^-?\d+$/.test(digits)) return String(number) !== digits
  return !Number.isFinite(number) || compareNumber(digits, String(number)) !== 0
}

/** YAML 1.1 knows an exponent only after a point, and with a sign. */
export function portableDigits(digits: string): string {
  return digits.replace(
    /^(-?\d+)(\.\d+)?e([+-]?)/i,
    (_, whole, fraction = '.0', sign) => `${whole}${fraction}e${sign || '+'}`,
  )
}

export function numbersIn(json: string): string[] {
  return Array.from(json.matchAll(STRING_OR_NUMBER)).flatMap(({ 1: digits }) => digits ?? [])
}

/** `replace` gives the JSON that takes a number's place, or nothing to leave it. */
export function replaceNumbers(json: string, replace: (digits: string) => string | undefined): string {
  return json.replace(STRING_OR_NUMBER, (token, digits?: string) => (digits && replace(digits)) ?? token)
}

/** `value` is what `JSON.parse` made of `json`. `spell` gives the digits to keep, for each number that is to be marked. */
export function withMarks<Value extends Json>(
  json: string,
  value: Value,
  spell: (digits: string) => string | undefined,
): Value {
  const text = replaceNumbers(json, (digits) => {
    const kept = spell(digits)
    return kept && `"${marked(kept)}"`
  })
  return text.length === json.length ? value : (JSON.parse(text.trimStart()) as Value)
}

/** `value` is what `JSON.parse` made of `json`. In the result, no number is rounded. */
export function withExactNumbers<Value extends Json>(json: string, value: Value): Value {
  if (!mayBeRounded(json)) return value
  return withMarks(json, value, (digits) => (isRounded(digits) ? portableDigits(digits) : undefined))
}

/** A copy, with what `map` makes of each value that is no list or object. */
export function mapScalars(value: Json, map: (scalar: Json, path: string[]) => Json, path: string[] = []): Json {
  const inner = (member: Json, key: string | number): Json => mapScalars(member, map, [...path, String(key)])
  if (Array.isArray(value)) return value.map(inner)
  if (!isJsonObject(value)) return map(value, path)
  return Object.fromEntries(Object.entries(value).map(([key, member]) => [key, inner(member, key)]))
}

/** For what the catalog holds as doubles. */
export function withRoundedNumbers(value: Json, onRounded?: (digits: string, path: string[]) => void): Json {
  return mapScalars(value, (scalar, path) => {
    const digits = digitsOf(scalar)
    if (digits === undefined) return scalar
    onRounded?.(digits, path)
    return Number(digits)
  })
}

/** In what `JSON.stringify` wrote, each marked number becomes a number again. */
export const withoutMarks = (json: string): string => json.replace(MARKED_IN_JSON, '$1')

/** Indented by two spaces, with a final line break. */
export function stringifyExact(value: Json): string {
  return `${withoutMarks(JSON.stringify(value, null, 2))}\n`
}
