import type { Json, JsonObject } from '@/lib/model/json'
import { connectDecimal, connectType } from '../connect-types'
import { SAMPLE_MILLIS, sampleString } from '../sample-values'
import type { FixedType, LogicalType, PrimitiveType } from './types'

const DAY_MILLIS = 86_400_000
const LATEST_DATE_MILLIS = 8.64e15

interface Temporal {
  base: 'int' | 'long'
  /** Milliseconds in one unit. */
  unit: number
  /** Picks its part from an ISO 8601 timestamp. */
  part: RegExp
}

const [DATE, TIME, INSTANT, LOCAL] = [/^[^T]+/, /(?<=T)[^Z]+/, /.+/, /^[^Z]+/]
const TEMPORALS = new Map<string, Temporal>([
  ['date', { base: 'int', unit: DAY_MILLIS, part: DATE }],
  ['time-millis', { base: 'int', unit: 1, part: TIME }],
  ['time-micros', { base: 'long', unit: 1e-3, part: TIME }],
  ['time-nanos', { base: 'long', unit: 1e-6, part: TIME }],
  ['timestamp-millis', { base: 'long', unit: 1, part: INSTANT }],
  ['timestamp-micros', { base: 'long', unit: 1e-3, part: INSTANT }],
  ['timestamp-nanos', { base: 'long', unit: 1e-6, part: INSTANT }],
  ['local-timestamp-millis', { base: 'long', unit: 1, part: LOCAL }],
  ['local-timestamp-micros', { base: 'long', unit: 1e-3, part: LOCAL }],
  ['local-timestamp-nanos', { base: 'long', unit: 1e-6, part: LOCAL }],
])

/** What each logical type may annotate. */
const BASES = new Map<string, string[]>([
  ...[...TEMPORALS].map(([name, { base }]): [string, string[]] => [name, [base]]),
  ['decimal', ['bytes', 'fixed']],
  ['big-decimal', ['bytes']],
  ['uuid', ['string', 'fixed of size 16']],
  ['duration', ['fixed of size 12']],
])

function isCount(value: Json | undefined): value is number {
  return Number.isInteger(value) && (value as number) >= 0
}

function readDecimal({ precision, scale = 0 }: JsonObject, size?: number): LogicalType | string {
  if (!isCount(precision) || precision === 0) return 'A decimal needs a "precision" of 1 or more'
  if (!isCount(scale) || scale > precision) return 'The "scale" of a decimal is a whole number up to its precision'
  const digits = size === undefined ? Infinity : Math.max(Math.floor((8 * size - 1) * Math.log10(2)), 0)
  if (precision > digits) return `${size} bytes hold ${digits} digits, not ${precision}`
  return { name: 'decimal', label: `decimal(${precision},${scale})`, precision, scale }
}

/** The logical type, or why it does not apply. The specification has readers ignore those, and unknown ones. */
export function readLogicalType(json: JsonObject, kind: string, size?: number): LogicalType | string | undefined {
  const name = json.logicalType ?? connectType(json['connect.name'])
  const bases = typeof name === 'string' ? BASES.get(name) : undefined
  if (typeof name !== 'string' || !bases) return undefined
  if (!bases.includes(kind) && !bases.includes(`${kind} of size ${size}`)) {
    return `The logical type "${name}" applies to ${bases.join(' or ')}, not to ${kind}`
  }
  return name === 'decimal' ? readDecimal(json.logicalType ? json : connectDecimal(json), size) : { name, label: name }
}

/** Big-endian, a character for each byte, as the JSON encoding writes bytes. */
function bytesOf(hex: string, size?: number): string {
  const bytes = (hex.match(/../g) ?? []).map((pair) => String.fromCharCode(Number.parseInt(pair, 16))).join('')
  return bytes.padStart(size ?? 0, '\0')
}

/** The digits of 12.50 at the decimal's scale, as many as fit, or its largest value. */
export function sampleDecimal(type: PrimitiveType | FixedType, largest = false): string {
  const { precision = 1, scale = 0 } = type.logical ?? {}
  const digits = largest ? '9'.repeat(Math.min(precision, 80)) : '125'.padEnd(Math.min(scale + 2, 80), '0')
  const hex = BigInt(digits.slice(0, Math.min(precision, largest ? precision : scale + 2))).toString(16)
  const whole = hex.length % 2 === 0 ? hex : `0${hex}`
  // Two's complement reads a high first bit as a minus sign.
  return bytesOf(/^[89a-f]/.test(whole) ? `00${whole}` : whole, type.kind === 'fixed' ? type.size : undefined)
}

export function sampleLogical(type: PrimitiveType | FixedType, { name }: LogicalType): Json {
  const temporal = TEMPORALS.get(name)
  if (temporal) {
    const millis = temporal.part === TIME ? SAMPLE_MILLIS % DAY_MILLIS : SAMPLE_MILLIS
    return temporal.unit < 1 ? millis * Math.round(1 / temporal.unit) : Math.floor(millis / temporal.unit)
  }
  if (name === 'decimal') return sampleDecimal(type)
  // 12.50, as its unscaled bytes and its scale.
  if (name === 'big-decimal') return bytesOf('0404e204')
  // No months, one day and no milliseconds, each little-endian.
  if (name === 'duration') return bytesOf('000000000100000000000000')
  const uuid = sampleString('', 'uuid')
  return type.kind === 'fixed' ? bytesOf(uuid.replaceAll('-', '')) : uuid
}

/** A JavaScript date in the units of a `date` or a timestamp. No other type has an instant to hold. */
export function countOf(logical: LogicalType | undefined, date: Date): bigint | undefined {
  const { unit, part } = TEMPORALS.get(logical?.name ?? '') ?? {}
  const millis = date.getTime()
  if (!unit || (part !== DATE && part !== INSTANT) || Number.isNaN(millis)) return undefined
  return unit < 1 ? BigInt(millis) * BigInt(Math.round(1 / unit)) : BigInt(Math.floor(millis / unit))
}

function decimalText(bytes: string, scale: number): string {
  const significant = bytes.replace(/^\0+/, '\0')
  const unsigned = [...significant].reduce((sum, byte) => (sum << 8n) + BigInt(byte.charCodeAt(0)), 0n)
  const value = BigInt.asIntN(significant.length * 8, unsigned)
  const digits = String(value < 0 ? -value : value)
  const sign = value < 0 ? '-' : ''
  if (scale === 0 || scale > 80) return sign + digits + (scale ? `e-${scale}` : '')
  const padded = digits.padStart(scale + 1, '0')
  return `${sign}${padded.slice(0, -scale)}.${padded.slice(-scale)}`
}

/** What an application takes the value for: a date, a time or a decimal number as text, and otherwise the value. */
export function interpret(logical: LogicalType | undefined, value: Json): Json {
  if (logical?.name === 'decimal' && typeof value === 'string') return decimalText(value, logical.scale ?? 0)
  const temporal = TEMPORALS.get(logical?.name ?? '')
  if (!temporal || typeof value !== 'number') return value
  const millis = Math.round(value * temporal.unit)
  if (Math.abs(millis) > (temporal.part === TIME ? DAY_MILLIS : LATEST_DATE_MILLIS))
    return `an impossible ${logical?.name}`
  return temporal.part.exec(new Date(millis).toISOString())?.[0].replace('.000', '') ?? value
}
