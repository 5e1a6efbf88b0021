import type { Json } from '@/lib/model/json'
import { spend } from '../budget'
import { formatDecimal, isLess, toDecimal, unitsAt } from '../decimal'
import { isAmong } from '../equal-values'
import { Kind, kindOf, type NumberRules, type Numeral, type Shape } from '../shape'
import { brokenNumberRule } from '../validate'
import { numberSamples } from './samples'
import type { Doubter } from './solver'

const SPARE_TRIES = 200
/** Digits beyond those of the rules, among which there is room to avoid any list of values. */
const SPARE_DIGITS = 6

const gcd = (a: bigint, b: bigint): bigint => (b === 0n ? a : gcd(b, a % b))
const floorDivide = (a: bigint, b: bigint): bigint => a / b - (a % b < 0n ? 1n : 0n)
const greater = (a: bigint, b: bigint): bigint => (a > b ? a : b)
const lesser = (a: bigint, b: bigint): bigint => (a < b ? a : b)

export function exclusionsOf(parts: readonly Shape[]): { count: number; isExcluded: (value: Json) => boolean } {
  const lists = parts.flatMap(({ logic }) => (logic?.excluded ? [logic.excluded] : []))
  const count = lists.reduce((sum, { length }) => sum + length, 0)
  return { count, isExcluded: (value) => lists.some((list) => isAmong(value, list)) }
}

/**
 * Offers `take` the numbers that obey the rules, roundest and nearest to `near` first, until it takes one. Returns
 * `none` only if every such number was offered. All arithmetic is on whole units of the finest digit in play.
 */
export function offerNumbers(
  rules: readonly NumberRules[],
  near: number,
  tries: number,
  take: (digits: string) => boolean,
): 'taken' | 'none' | 'unsure' {
  const given = (rule: keyof NumberRules): Numeral[] => rules.flatMap((each) => each[rule] ?? [])
  const numerals = [near, ...rules.flatMap((each) => Object.values(each).filter((value) => value !== undefined))]
  const scale = Math.max(0, ...numerals.map((numeral) => toDecimal(numeral).scale)) + SPARE_DIGITS
  const units = (rule: keyof NumberRules): bigint[] => given(rule).map((numeral) => unitsAt(toDecimal(numeral), scale))
  const lows = [...units('minimum'), ...units('exclusiveMinimum').map((bound) => bound + 1n)]
  const highs = [...units('maximum'), ...units('exclusiveMaximum').map((bound) => bound - 1n)]
  const low = lows.length > 0 ? lows.reduce(greater) : undefined
  const high = highs.length > 0 ? highs.reduce(lesser) : undefined
  spend(30)
  if (low !== undefined && high !== undefined && low > high) return 'none'

  const [multiples, avoided] = [units('multipleOf'), units('notMultipleOf')]
  const steps =
    multiples.length > 0
      ? [multiples.reduce((a, b) => (a / gcd(a, b)) * b)]
      : Array.from({ length: scale + 1 }, (_, digit) => 10n ** BigInt(scale - digit))
  let isExhaustive = multiples.length > 0 || (low !== undefined && low === high)
  for (const step of steps) {
    if (avoided.some((divisor) => step % divisor === 0n)) continue
    const first = low === undefined ? undefined : -floorDivide(-low, step)
    const last = high === undefined ? undefined : floorDivide(high, step)
    const isInRange = (count: bigint): boolean => count >= (first ?? count) && count <= (last ?? count)
    let start = unitsAt(toDecimal(near), scale) / step
    start = lesser(greater(start, first ?? start), last ?? greater(start, first ?? start))
    for (let distance = 0n; isInRange(start + distance) || isInRange(start - distance); distance++) {
      if (distance > tries + SPARE_TRIES) {
        isExhaustive = false
        break
      }
      for (const count of new Set([start + distance, start - distance])) {
        spend(10)
        if (!isInRange(count) || avoided.some((divisor) => (count * step) % divisor === 0n)) continue
        if (take(formatDecimal({ units: count * step, scale }))) return 'taken'
      }
    }
  }
  return isExhaustive ? 'none' : 'unsure'
}

export function findNumber(doubter: Doubter, kind: number, parts: readonly Shape[]): number | undefined {
  const rules = parts.flatMap(({ number }) => number ?? [])
  const { count, isExcluded } = exclusionsOf(parts)
  const fits = (value: number): boolean =>
    Number.isFinite(value) &&
    kindOf(value) === kind &&
    !isExcluded(value) &&
    !rules.some((each) => brokenNumberRule(each, value))
  const samples = numberSamples(parts, kind === Kind.integer, count)
  // Many validators divide in floating point, so a number on which they agree makes the better witness.
  const suitsAll = (value: number): boolean =>
    rules.every(({ multipleOf }) => multipleOf === undefined || Number.isInteger(value / Number(multipleOf)))
  let found = samples.find((value) => fits(value) && suitsAll(value))
  if (found !== undefined) return found

  let isTooFine = false
  const ofKind = kind === Kind.integer ? { multipleOf: 1 } : { notMultipleOf: 1 }
  const outcome = offerNumbers([...rules, ofKind], samples.at(-2) ?? 1, count, (digits) => {
    const value: number = Number(digits)
    if (!isLess(value, digits) && !isLess(digits, value)) {
      if (!fits(value)) return false
      found = value
      return suitsAll(value)
    }
    // No double has these digits, but a rounder number nearby may do.
    isTooFine = true
    const power = Math.sign(value) * Number(`1e${Math.ceil(Math.log10(Math.abs(value)))}`)
    const nearby: number[] = [power, value * 2, value, value * (1 + Number.EPSILON), value * (1 - Number.EPSILON)]
    found ??= nearby.find(fits)
    return found !== undefined
  })
  if (found !== undefined) return found
  return outcome === 'unsure' || isTooFine ? doubter.giveUp('numbers too large or too fine for a double') : undefined
}
