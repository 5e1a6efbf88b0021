import type { Finding, TextPosition } from '@/lib/model/finding'

export function unreadable(file: string | undefined, message: string, at?: TextPosition, fix?: string): Finding {
  return { rule: 'file/unreadable', severity: 'error', message, fix, file, ...(at ?? { line: 1, column: 1 }) }
}

/** For a number outside a schema, where the catalog holds doubles. */
export function roundedNumber(digits: string): Pick<Finding, 'rule' | 'severity' | 'message' | 'fix'> {
  return {
    rule: 'file/rounded-number',
    severity: 'warning',
    message: `Outside a schema, the catalog cannot hold the number ${digits.slice(0, 80)}, so it became ${Number(digits)}.`,
    fix: 'Write a shorter number, or put it in quotes if text will do.',
  }
}

export function skipped(file: string, reason: string): Finding {
  return { rule: 'file/skipped', severity: 'info', message: `${reason}, so it was skipped.`, file }
}
