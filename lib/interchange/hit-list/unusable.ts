import type { Finding } from '@/lib/model/finding'

/** Upstream's text, or upstream itself, cannot be used. The message is for whoever asked. */
export class Unusable extends Error {
  static of({ message, line, fix }: Pick<Finding, 'message' | 'line' | 'fix'>): Unusable {
    return new Unusable([line && `Line ${line}:`, message, fix].filter(Boolean).join(' '))
  }
}

/** As a plain value, which can cross to another thread. */
export function orProblem<Value>(read: () => Value): { value: Value; problem?: undefined } | { problem: string } {
  try {
    return { value: read() }
  } catch (error) {
    if (error instanceof Unusable) return { problem: error.message }
    throw error
  }
}
