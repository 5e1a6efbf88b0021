import { diffArrays } from 'diff'

export interface DiffRow {
  text: string
  /** Its line on each side that has it. */
  before?: number
  after?: number
}

const CONTEXT_LINES = 3
const PATIENCE_MILLISECONDS = 500

function linesOf(text: string | undefined): string[] {
  return text ? text.replace(/\r?\n$/, '').split(/\r?\n/) : []
}

export function diffRows(oldText: string | undefined, newText: string | undefined): DiffRow[] {
  const [old, next] = [linesOf(oldText), linesOf(newText)]
  // Two long texts with little in common are shown as one replacing the other.
  const parts = diffArrays(old, next, { timeout: PATIENCE_MILLISECONDS }) ?? [
    { value: old, added: false, removed: true },
    { value: next, added: true, removed: false },
  ]
  let [before, after] = [0, 0]
  return parts.flatMap(({ value, added, removed }) =>
    value.map((text) => ({ text, before: added ? undefined : ++before, after: removed ? undefined : ++after })),
  )
}

/** For each row, whether it is within a few lines of one that matters. */
export function isNearAny(matters: boolean[]): boolean[] {
  return matters.map((_, index) =>
    matters.slice(Math.max(index - CONTEXT_LINES, 0), index + CONTEXT_LINES + 1).includes(true),
  )
}
