import type { Finding, TextPosition } from '@/lib/model/finding'

export function unreadable(file: string | undefined, message: string, at?: TextPosition, fix?: string): Finding {
  return { rule: 'file/unreadable', severity: 'error', message, fix, file, ...(at ?? { line: 1, column: 1 }) }
}

export function skipped(file: string, reason: string): Finding {
  return { rule: 'file/skipped', severity: 'info', message: `${reason}, so it was skipped.`, file }
}
