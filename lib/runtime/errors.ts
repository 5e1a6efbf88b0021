import type { PayloadProblem } from '@/lib/formats/format'
import type { FailureClass } from '@/lib/model/failure-classes'

const PROBLEMS_SHOWN = 5

/** An event that its contract does not allow. Pointers lead into the event, so those of its payload start with `/data`. */
export class InvalidEvent extends Error {
  override readonly name = 'InvalidEvent'

  constructor(
    readonly problems: PayloadProblem[],
    readonly failureClass: Exclude<FailureClass, 'business-rule'> = 'schema-mismatch',
  ) {
    const shown = problems
      .slice(0, PROBLEMS_SHOWN)
      .map(({ pointer, message }) => (pointer ? `${pointer}: ${message}` : message))
    const more = problems.length - shown.length
    super(shown.join(' ') + (more > 0 ? ` And ${more} more.` : ''))
  }
}

/** An event that names a type or a schema which the contract lacks. A newer contract may have it. */
export class NotInContract extends InvalidEvent {}

export function invalid(pointer: string, message: string, failureClass?: InvalidEvent['failureClass']): InvalidEvent {
  return new InvalidEvent([{ pointer, message }], failureClass)
}

/** There is no contract to judge by. It says nothing of the event, so try again later. */
export class ContractUnavailable extends Error {
  override readonly name = 'ContractUnavailable'
}

/** Sending the event would expose a field that has to be encrypted. */
export class UnprotectedField extends Error {
  override readonly name = 'UnprotectedField'
}

/** A consumer's handler throws this for an event that no retry will mend. */
export class BusinessRuleViolation extends Error {
  override readonly name = 'BusinessRuleViolation'
  readonly failureClass = 'business-rule'
}

/** A record failed, and is not in a dead-letter channel either. Do not commit its offset. */
export class DeadLetterFailure extends Error {
  override readonly name = 'DeadLetterFailure'
}
