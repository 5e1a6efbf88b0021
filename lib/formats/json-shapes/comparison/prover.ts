import type { Json } from '@/lib/model/json'
import { keepsToDeclared } from '../declared'
import type { Likeness } from '../likeness'
import { allOf, not, type Shape } from '../shape'
import type { ShapeSchema } from '../shape-schema'
import { Solver } from '../solver/solver'
import { accepts } from '../validate'
import type { Site } from './pairings'

/** Builds witnesses, and lets none out that the validator has not confirmed against both sides. */
export class Prover {
  readonly solver: Solver

  constructor(
    private readonly reader: ShapeSchema,
    private readonly writer: ShapeSchema,
    likeness: Likeness,
  ) {
    this.solver = new Solver(likeness)
  }

  /** Any payload that the writer can write and the reader rejects. */
  anyBreak(): Json | undefined {
    const payload = this.written(not(this.reader.root))
    return payload === undefined || this.isConfirmed(payload, false)
      ? payload
      : this.solver.giveUp('a witness that does not hold up')
  }

  /** A rejected payload that has such a value at the site. */
  rejected(site: Site, value: Shape): Json | undefined {
    // Most suspicions fail on the spot, before a whole payload is built around them.
    if (this.solver.find([], [...site.writerShapes, value]) === undefined) return undefined
    const payload = this.written(site.route.wrap(value, true))
    return payload !== undefined && this.isConfirmed(payload, false) ? payload : undefined
  }

  /** A payload that has such a value at the site, where the reader takes it. If it can, the reader takes all of it. */
  accepted(site: Site, value: Shape): Json | undefined {
    const goal = site.route.wrap(allOf([value, ...site.readerShapes]), false)
    const payload = this.written(goal)
    if (payload === undefined || this.isConfirmed(payload, true)) return payload
    const whole = this.written(allOf([goal, this.reader.root]))
    if (whole !== undefined && this.isConfirmed(whole, true)) return whole
    return this.isConfirmed(payload, false) ? payload : undefined
  }

  private written(goal: Shape): Json | undefined {
    const { root, isDeclared } = this.writer
    return isDeclared ? this.solver.find([root], [goal]) : this.solver.find([], [root, goal])
  }

  private isConfirmed(payload: Json, isRead: boolean): boolean {
    const { root, isDeclared } = this.writer
    const isWritten = accepts(root, payload) && (!isDeclared || keepsToDeclared([root], payload))
    return isWritten && accepts(this.reader.root, payload) === isRead
  }
}
