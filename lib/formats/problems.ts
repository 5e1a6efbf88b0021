import { closest, distance } from 'fastest-levenshtein'
import type { SchemaProblem } from './format'

/** After this many, further problems of a schema are not listed. */
const LISTED = 200

/** What a parser finds wrong, and whether the schema still has a meaning. */
export class Problems {
  readonly list: SchemaProblem[] = []
  isFatal = false
  /** The reference being read, to which pointers belong. */
  reference: string | undefined
  private readonly counts = { error: 0, warning: 0 }

  /** Whether it is still worth working out a suggestion. */
  get hasRoom(): boolean {
    return this.counts.error < LISTED
  }

  /** The schema cannot be used. */
  fatal(pointer: string, message: string, fix?: string): void {
    this.isFatal = true
    this.error(pointer, message, fix)
  }

  /** The schema is invalid, but what it means is clear. */
  error(pointer: string, message: string, fix?: string): void {
    this.add({ severity: 'error', pointer, message, fix })
  }

  warning(pointer: string, message: string, fix?: string): void {
    this.add({ severity: 'warning', pointer, message, fix })
  }

  add(problem: SchemaProblem): void {
    if (this.counts[problem.severity]++ < LISTED) this.list.push({ reference: this.reference, ...problem })
  }
}

/** The known name that a misspelt one was probably meant to be. */
export function nearestName(name: string, known: string[]): string | undefined {
  if (known.length === 0 || name.length > 200) return undefined
  const nearest = known.find((other) => other.toLowerCase() === name.toLowerCase()) ?? closest(name, known)
  return distance(name.toLowerCase(), nearest.toLowerCase()) <= Math.min(2, name.length / 3) ? nearest : undefined
}
