import type { Direction } from './format'
import { wordsOf } from './renames'

/** What a field says about the size of its numbers. */
export interface Measure {
  name: string
  unit: string | undefined
  currency: string | undefined
}

export interface UnitChange {
  written: string
  read: string
}

/** Each unit with the other ways in which names spell it. */
const SPELLINGS = [
  'nanoseconds nanos ns',
  'microseconds micros us',
  'milliseconds millis msec ms',
  'seconds secs sec s',
  'minutes mins',
  'hours hrs',
  'days',
  'bytes',
  'kilobytes kb',
  'megabytes mb',
  'gigabytes gb',
  'grams',
  'kilograms kg',
  'lb lbs',
  'millimetres mm',
  'centimetres cm',
  'metres meters',
  'kilometres kilometers km',
  'miles',
  'celsius',
  'fahrenheit',
  'cents',
  'dollars usd',
  'euros eur',
  'gbp',
].map((line) => line.split(' '))
const UNITS = new Map(SPELLINGS.flatMap((words) => words.map((word) => [word, words[0]])))

function changeOf(written: string | undefined, read: string | undefined): UnitChange | undefined {
  return written === undefined || read === undefined || written === read ? undefined : { written, read }
}

/** For two names of one field, such as `timeout_ms` and `timeoutSeconds`. */
export function unitChangeInNames(read: string, written: string): UnitChange | undefined {
  const unitIn = (name: string): string | undefined => UNITS.get(wordsOf(name).at(-1) ?? '')
  return read === written ? undefined : changeOf(unitIn(written), unitIn(read))
}

/** A unit or currency that only one side states is no change. */
export function unitChange(reader: Measure, writer: Measure): UnitChange | undefined {
  const hasBoth = (aspect: 'unit' | 'currency'): boolean => reader[aspect] !== undefined && writer[aspect] !== undefined
  const stated =
    hasBoth('unit') || hasBoth('currency')
      ? (changeOf(writer.unit, reader.unit) ?? changeOf(writer.currency, reader.currency))
      : changeOf(writer.unit ?? writer.currency, reader.unit ?? reader.currency)
  return stated ?? (hasBoth('unit') ? undefined : unitChangeInNames(reader.name, writer.name))
}

export function describeUnitChange(field: string, { written, read }: UnitChange, direction: Direction): string {
  const [from, to] = direction === 'backward' ? [written, read] : [read, written]
  return `The unit of "${field}" changes from ${from} to ${to}, and nothing converts the numbers.`
}
