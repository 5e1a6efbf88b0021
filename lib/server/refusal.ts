import type { Finding } from '@/lib/model/finding'

export type RefusalCode =
  'invalid' | 'unauthenticated' | 'forbidden' | 'not-found' | 'conflict' | 'too-large' | 'busy' | 'unavailable'

/** A "no" that the caller may read: what is wrong or missing, and who can supply it. */
export class Refusal extends Error {
  constructor(
    readonly code: RefusalCode,
    message: string,
    readonly findings: Finding[] = [],
  ) {
    super(message)
  }
}

export function found<Value>(value: Value | null | undefined, what: string): Value {
  if (value === null || value === undefined) throw new Refusal('not-found', `There is no ${what}.`)
  return value
}
