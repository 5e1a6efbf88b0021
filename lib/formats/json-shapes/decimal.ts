// Exact arithmetic on numbers as they are written, so that 0.3 is a multiple of 0.1.
import { Pattern } from './patterns/pattern'
import type { Numeral } from './shape'

/** `units` × 10^-`scale`. */
export interface Decimal {
  units: bigint
  scale: number
}

export const DECIMAL_SYNTAX = Pattern.builtIn(String.raw`-?\d+(?:\.\d+)?`)

export function toDecimal(numeral: Numeral): Decimal {
  // JSON.parse reads a number beyond the range of a double as infinite.
  const text = String(numeral).replace('Infinity', '1e309')
  const [digits = '', exponent = '0'] = text.split('e')
  const [whole = '', fraction = ''] = digits.split('.')
  return { units: BigInt(whole + fraction), scale: fraction.length - Number(exponent) }
}

/** The number in units of 10^-`scale`, for a scale no coarser than its own. */
export function unitsAt(decimal: Decimal, scale: number): bigint {
  return decimal.units * 10n ** BigInt(scale - decimal.scale)
}

/** Plain digits, with no exponent and no trailing zeros. */
export function formatDecimal({ units, scale }: Decimal): string {
  const digits = (units < 0n ? -units : units).toString().padStart(scale + 1, '0')
  const point = digits.length - scale
  const fraction = digits.slice(point).replace(/0+$/, '')
  return `${units < 0n ? '-' : ''}${digits.slice(0, point)}${fraction && `.${fraction}`}`
}

function aligned(a: Numeral, b: Numeral): [bigint, bigint] {
  const [first, second] = [toDecimal(a), toDecimal(b)]
  const scale = Math.max(first.scale, second.scale)
  return [unitsAt(first, scale), unitsAt(second, scale)]
}

export function isLess(a: Numeral, b: Numeral): boolean {
  if (typeof a === 'number' && typeof b === 'number') return a < b
  const [first, second] = aligned(a, b)
  return first < second
}

export function isMultiple(value: Numeral, step: Numeral): boolean {
  if (Number.isSafeInteger(value) && Number.isSafeInteger(step)) return Number(value) % Number(step) === 0
  const [dividend, divisor] = aligned(value, step)
  return dividend % divisor === 0n
}
