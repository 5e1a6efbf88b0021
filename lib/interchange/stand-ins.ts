import { compareNumber } from 'lossless-json'
import { isMultiple } from '@/lib/formats/json-shapes/decimal'
import type { Json } from '@/lib/model/json'
import { isRounded, mapScalars, marked, numbersIn, portableDigits, replaceNumbers } from './exact-numbers'

/** As a share of a double, this reaches at least the next but one. */
const STEP = 2 ** -51
const [SMALLEST, LARGEST] = [1e-300, 1e300]
const MULTIPLE_OF = /"multipleOf"\s*:\s*"?(\d[\d.eE+-]*)/g
const QUOTED_NUMBER = /"(-?[\d.]+)"/g
/** Exact division takes as many digits as an exponent says. */
const HUGE_EXPONENT = /e[+-]?\d{4}/

/**
 * Lets code that knows only doubles work on JSON with other numbers. Each of those gets a double of its own, close to it
 * and used nowhere else in the texts, by which it is found again in the result.
 */
export class StandIns {
  private readonly byDigits = new Map<string, number>()
  private readonly digits = new Map<Json, string>()
  private readonly numbers: Set<number>

  constructor(private readonly texts: readonly string[]) {
    const written = [...new Set(texts.flatMap(numbersIn))]
    const rounded = written.filter(isRounded).sort(compareNumber)
    this.numbers = new Set(written.filter((digits) => !isRounded(digits)).map(Number))
    for (const [rank, digits] of rounded.entries()) {
      const size = Math.min(Math.max(Math.abs(Number(digits)), SMALLEST), LARGEST)
      const nearest = digits.startsWith('-') ? -size : size
      // Numbers that share their nearest double keep their order, and their side of it.
      let steps = compareNumber(digits, String(nearest)) < 0 ? rank - rounded.length : rank + 1
      while (this.numbers.has(nearest + size * STEP * steps)) steps *= 2
      const standIn = nearest + size * STEP * steps
      this.numbers.add(standIn)
      this.byDigits.set(digits, standIn)
      this.digits.set(standIn, portableDigits(digits))
    }
  }

  get isEmpty(): boolean {
    return this.digits.size === 0
  }

  putInto(json: string): string {
    return replaceNumbers(json, (digits) => this.byDigits.get(digits)?.toString())
  }

  /** With a marked number for each stand-in. */
  restore<Value extends Json>(value: Value): Value {
    return mapScalars(value, (scalar) => {
      const digits = this.digits.get(scalar)
      return digits === undefined ? scalar : marked(digits)
    }) as Value
  }

  /** With a string of digits for each stand-in, for a reader that would round them. */
  restoreAsStrings(json: string): string {
    return replaceNumbers(json, (standIn) => JSON.stringify(this.digits.get(Number(standIn))))
  }

  /** Whether each rule on numbers says the same of a payload once both are restored: they only compare and divide. */
  keepsVerdictOn(payload: Json): boolean {
    const steps = this.texts.flatMap((text) => Array.from(this.putInto(text).matchAll(MULTIPLE_OF), ([, step]) => step))
    const divisors = [...new Set([1, ...steps.map(Number)])].filter((step) => step > 0 && Number.isFinite(step))
    const json = JSON.stringify(payload)
    // JSON Structure writes a wide number as a string, where a stand-in is not restored.
    if (Array.from(json.matchAll(QUOTED_NUMBER)).some(([, digits]) => this.digits.has(Number(digits)))) return false
    const own = [...new Set(numbersIn(json).map(Number))]
    const others = [...this.numbers, ...own]
    return own.every(
      (number) =>
        others.every((other) => this.comparesAlike(number, other)) &&
        divisors.every((divisor) => this.dividesAlike(number, divisor)),
    )
  }

  private exact(number: number): string {
    return this.digits.get(number) ?? String(number)
  }

  private comparesAlike(first: number, second: number): boolean {
    if (!this.digits.has(first) && !this.digits.has(second)) return true
    return compareNumber(this.exact(first), this.exact(second)) === Math.sign(first - second)
  }

  private dividesAlike(number: number, divisor: number): boolean {
    const exact = [this.exact(number), this.exact(divisor)] as const
    return !HUGE_EXPONENT.test(exact.join()) && isMultiple(...exact) === isMultiple(number, divisor)
  }
}
