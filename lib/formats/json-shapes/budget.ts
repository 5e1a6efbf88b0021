/** Why a question has no answer. `construct` completes "because of …". */
export class Undecided extends Error {
  constructor(readonly construct: string) {
    super(construct)
  }
}

// All work on shapes is synchronous, so one counter serves whichever job is running.
let remaining = Infinity

/** Counts work, in steps of about a tenth of a microsecond, and ends the job that has done too much. */
export function spend(steps: number, construct = 'more combinations of subschemas than the work limit allows'): void {
  remaining -= steps
  if (remaining < 0) throw new Undecided(construct)
}

/** Runs a job for at most that many steps. A job inside another also draws on the outer one's budget. */
export function withBudget<T>(steps: number, job: () => T): T | Undecided {
  const outer = remaining
  const granted = (remaining = Math.min(steps, outer))
  try {
    return job()
  } catch (error) {
    if (error instanceof Undecided) return error
    // Firefox calls a stack overflow an InternalError.
    if (error instanceof RangeError || (error as Error).name === 'InternalError') {
      return new Undecided('a chain of references that is too long to follow')
    }
    throw error
  } finally {
    remaining = outer - (granted - Math.max(remaining, 0))
  }
}
