// Finds a value that has all of some shapes, or proves that there is none. With negation among the shapes, this decides
// inclusion: a reader accepts all that a writer writes when no value has the writer's shape and lacks the reader's.
//
// The search fixes the value's kind, then makes one choice at a time (a member of a union, a way to fail a refused
// shape) until only plain rules are left. The finder for that kind builds a value from those, asking the solver again
// for each property and item.
import type { Json } from '@/lib/model/json'

import { spend } from '../budget'
import { keepsToDeclared } from '../declared'
import type { Likeness } from '../likeness'
import { kindsOf, partsOf } from '../parts'
import { ANY_KIND, Kind, kindOf, type Shape } from '../shape'
import { accepts } from '../validate'
import { Case, type Choice } from './case'
import { faultsOf } from './faults'
import { findArray } from './find-array'
import { findNumber } from './find-number'
import { ObjectFinder } from './find-object'
import { findString } from './find-string'

type IsAnswer = (value: Json) => boolean

/** Deeper questions wait their turn, so that a large web of types does not overflow the stack. */
const DEEPEST = 100
const KINDS = Object.values(Kind)
const URGENCY: Record<Choice['origin'], number> = { union: 0, extra: 1, refusal: 2, conditional: 3 }
const ALL_VALUES = new Map<number, Json[]>([
  [Kind.null, [null]],
  [Kind.boolean, [true, false]],
])

export type Doubter = Pick<Solver, 'giveUp'>

/** Equal for the same shapes in any order. Most questions are about one. */
function idsOf(shapes: readonly Shape[]): string {
  return shapes.length < 2 ? `${shapes[0]?.id ?? ''}` : [...new Set(shapes.map(({ id }) => id))].sort().join()
}

function findScalar(doubter: Doubter, kind: number, parts: readonly Shape[]): Json | undefined {
  spend(10)
  return kind === Kind.string ? findString(doubter, parts) : findNumber(doubter, kind, parts)
}

export class Solver {
  /** Set once some search has given up. From then on, finding nothing proves nothing. */
  doubt?: string
  private readonly answers = new Map<string, Json | undefined>()
  /** The questions being worked on, and whether each has come up again inside itself. */
  private readonly open = new Map<string, boolean>()
  private readonly unanswerable: string[] = []
  private readonly postponed = new Map<string, [written: readonly Shape[], held: readonly Shape[]]>()

  constructor(
    private readonly likeness: Likeness,
    /** How many optional properties and items to fill in. A witness wants none, and an example many. */
    private extras = 0,
  ) {}

  giveUp(construct: string): undefined {
    this.doubt ??= construct
  }

  wantsExtra(): boolean {
    return this.open.size <= 8 && this.extras-- > 0
  }

  /** `written` are the shapes of a writer who sends only declared properties. */
  find(written: readonly Shape[], held: readonly Shape[]): Json | undefined {
    if (this.open.size > 0) return this.answer(written, held)
    for (;;) {
      const mark = this.unanswerable.length
      const answer = this.answer(written, held)
      // A postponed question was taken to have no answer. If one has, all that rested on that is worked out again.
      let isSound = answer === undefined || this.postponed.size === 0
      for (const question of isSound ? this.postponed.values() : []) {
        if (this.answer(...question) !== undefined) isSound = false
      }
      this.postponed.clear()
      if (!isSound) this.forgetSince(mark)
      if (isSound || answer !== undefined) return answer
    }
  }

  private forgetSince(mark: number): void {
    for (const key of this.unanswerable.splice(mark)) this.answers.delete(key)
  }

  private answer(written: readonly Shape[], held: readonly Shape[]): Json | undefined {
    const key = `${idsOf(written)}|${idsOf(held)}`
    spend(5 + written.length + held.length)
    if (this.answers.has(key)) return this.answers.get(key)
    // The smallest answer never holds another answer to the same question, so a repeat may be taken to have none.
    if (this.open.has(key)) return void this.open.set(key, true)
    if (this.open.size >= DEEPEST) return void this.postponed.set(key, [written, held])

    const mark = this.unanswerable.length
    this.open.set(key, false)
    const answer = this.findOfAnyKind(written, held)
    if (answer !== undefined && this.open.get(key)) this.forgetSince(mark)
    this.open.delete(key)
    this.answers.set(key, answer)
    if (answer === undefined) this.unanswerable.push(key)
    return answer
  }

  private findOfAnyKind(written: readonly Shape[], held: readonly Shape[]): Json | undefined {
    const shapes = [...written, ...held]
    const kinds = shapes.reduce((common, shape) => common & kindsOf(shape), ANY_KIND)
    const isAnswer: IsAnswer = (value) =>
      shapes.every((shape) => accepts(shape, value)) && keepsToDeclared(written, value)
    // A number that may have a fraction looks more real with one.
    const order = this.extras > 0 && kinds & Kind.fraction && !(kinds & Kind.string) ? [Kind.fraction, ...KINDS] : KINDS
    for (const kind of order) {
      if (!(kinds & kind)) continue
      const start = new Case(kind)
      for (const shape of written) start.assume(shape, true)
      for (const shape of held) start.assume(shape, false)
      const answer = this.search(start, isAnswer)
      if (answer !== undefined) return answer
    }
    return undefined
  }

  private search(current: Case, isAnswer: IsAnswer): Json | undefined {
    const { kind, held } = current
    if (held.some(({ kinds }) => !(kinds & kind))) return undefined
    const candidates = ALL_VALUES.get(kind) ?? held.find(({ values }) => values)?.values
    if (candidates) {
      spend(candidates.length)
      return candidates.find((value) => kindOf(value) === kind && isAnswer(value))
    }
    if (!this.dropSettledRefusals(current)) return undefined
    const choice = current.choices.length > 0 ? this.nextChoice(current) : undefined
    if (!choice) return this.build(current, held)
    const options = choice.origin === 'union' ? current.candidates(choice.options ?? []) : (choice.options ?? [])
    for (const option of choice.origin === 'extra' ? [undefined, ...options] : options) {
      const answer = this.search(current.taking(choice, option), isAnswer)
      if (answer !== undefined) return answer
    }
    return undefined
  }

  /** Returns false when a shape is both held and refused. */
  private dropSettledRefusals(current: Case): boolean {
    current.choices = current.choices.filter(({ refused }) => !refused || !current.clashesWith(refused))
    for (const { refused, options } of current.choices) {
      if (!refused) continue
      if (current.held.some((part) => this.likeness.alike(part, refused))) return false
      if (!options && !current.refused.includes(refused)) current.refused.push(refused)
    }
    return true
  }

  /** Strikes out the options that cannot hold, and picks a forced choice if there is one. */
  private nextChoice(current: Case): Choice | undefined {
    const [union, ...otherUnions] = current.choices.filter(({ origin }) => origin === 'union')
    // Which member the writer takes says the most, so the ways to fail the reader are listed only after that.
    if (union && otherUnions.length === 0 && !current.choices.some(({ refused, options }) => refused && options)) {
      return union
    }

    const choices = current.choices.toSorted((a, b) => Number(!a.refused) - Number(!b.refused))
    current.choices = choices
    let best: Choice | undefined
    for (const [index, choice] of choices.entries()) {
      const all = choice.options ?? (choice.refused ? faultsOf(choice.refused, current, this.likeness) : [])
      const options = all.filter((option) => this.isViable(current, option))
      const narrowed = (choices[index] = { ...choice, options })
      if (options.length + Number(choice.origin === 'extra') <= 1) return narrowed
      const lead = best
        ? URGENCY[best.origin] - URGENCY[choice.origin] || (best.options?.length ?? 0) - options.length
        : 1
      if (lead > 0) best = narrowed
    }
    return best
  }

  private isViable(current: Case, option: Shape): boolean {
    if (current.clashesWith(option)) return false
    const { kind, held, refused } = current
    const { alike } = this.likeness
    const parts = partsOf(option)
    spend(parts.length * (1 + ((held.length + refused.length) >> 2)))
    for (const part of parts) {
      const denied = part.logic?.not
      if (refused.some((shape) => alike(part, shape)) || (denied && held.some((shape) => alike(shape, denied))))
        return false
    }
    if (kind === Kind.object) return new ObjectFinder(this, current, [...held, ...parts]).admits(parts)
    const addsRules = parts.some(({ number, string, array }) => number ?? string ?? array)
    if (!addsRules) return true
    if (kind === Kind.array) return this.build(current, [...held, ...parts]) !== undefined
    // An option that cannot be decided stays open, since other choices may yet rule it out.
    let isUndecided = false
    const doubter = { giveUp: (): undefined => void (isUndecided = true) }
    return findScalar(doubter, kind, [...held, ...parts]) !== undefined || isUndecided
  }

  private build(current: Case, parts: readonly Shape[]): Json | undefined {
    spend(10)
    if (current.kind === Kind.object) return new ObjectFinder(this, current, parts).find()
    // While a writer's choices are open, it is not known what its items declare.
    if (current.kind === Kind.array) return findArray(this, current.pending.length > 0 ? [] : current.written, parts)
    return findScalar(this, current.kind, parts)
  }
}
