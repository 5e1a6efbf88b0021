import { type Document, visit } from 'yaml'
import { isRounded, marked, mayBeRounded, portableDigits } from '../exact-numbers'

const LONG_HEXADECIMAL = /0x[\da-f]{14}/i
const WHOLE = /^[-+]?(\d+|0x[\da-f]+|0o[0-7]+)$/i
const FRACTION = /^[-+]?(\d*)(?:\.(\d*))?(e[-+]?\d+)?$/i

/** A YAML number as JSON spells it. */
function jsonDigits(source: string): string | undefined {
  const sign = source.startsWith('-') ? '-' : ''
  const whole = WHOLE.exec(source)?.[1]
  if (whole) return sign + BigInt(whole)
  const parts = FRACTION.exec(source)
  return parts ? `${sign}${BigInt(parts[1] ?? 0)}.${parts[2] || 0}${parts[3] ?? ''}` : undefined
}

export const mayHaveRoundedNumbers = (yaml: string): boolean => mayBeRounded(yaml) || LONG_HEXADECIMAL.test(yaml)

/** Marks each number that a double would change, and says whether there is one. As a key, it becomes its digits. */
export function markRoundedNumbers(document: Document): boolean {
  let hasMarks = false
  visit(document, {
    Scalar(role, scalar) {
      const digits = typeof scalar.value === 'number' ? jsonDigits(scalar.source ?? '') : undefined
      if (digits === undefined || !isRounded(digits)) return
      scalar.value = role === 'key' ? digits : marked(portableDigits(digits))
      hasMarks ||= role !== 'key'
    },
  })
  return hasMarks
}
