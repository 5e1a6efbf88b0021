// A term is a set of endings for a string. Reading one character leaves another term (Brzozowski's derivative), and equal
// terms are one object, so they serve as the states of an automaton that is built only as far as it is walked. A
// lookahead is an intersection, since it and what follows it both speak of the same ending.
import type { AST } from '@eslint-community/regexpp'
import { spend } from '../budget'
import { charBehind, charSetOf, has, WORD, type CharNode, type CharSet } from './char-sets'

type Form =
  | { is: 'never' | 'always' }
  | { is: 'char'; set: CharSet; next: Term }
  | { is: 'assert'; holds: (before: number, code: number) => boolean; next: Term }
  | { is: 'repeat'; node: AST.Quantifier; min: number; max: number; next: Term }
  | { is: 'scan' | 'not'; next: Term }
  | { is: 'or' | 'and'; terms: Term[] }
export type Term = Form & { id: number }

export const NEVER: Term = { is: 'never', id: 0 }
export const ALWAYS: Term = { is: 'always', id: 1 }
/** Stands for the character before the first, and the one after the last. */
export const EDGE = -1
export const TOO_INTRICATE = 'a pattern with more states than the work limit allows'

function isAnchored({ elements: [first] }: AST.Alternative): boolean {
  if (first?.type === 'Assertion') return first.kind === 'start'
  return (first?.type === 'Group' || first?.type === 'CapturingGroup') && first.alternatives.every(isAnchored)
}

export class Terms {
  private readonly known = new Map<string, Term>()
  private readonly unfolded = new Map<Term, Term>()
  /** The intersections that a step is inside of. Meeting one again means that a loop has read nothing. */
  private readonly entered = new Set<Term>()

  get size(): number {
    return this.known.size
  }

  /** The strings in which the pattern is found. */
  search(pattern: AST.Pattern): Term {
    const next = this.alternatives(pattern, ALWAYS)
    return pattern.alternatives.every(isAnchored) ? next : this.intern(`scan ${next.id}`, { is: 'scan', next })
  }

  /** What may follow `code`. At the end of the string, this is ALWAYS for a match and NEVER otherwise. */
  step(start: Term, before: number, code: number): Term {
    const results: Term[] = []
    const pending = new Set([start])
    for (const term of pending) {
      spend(3, TOO_INTRICATE)
      if (term.is === 'always') return ALWAYS
      if (term.is === 'or') for (const option of term.terms) pending.add(option)
      else if (term.is === 'repeat') pending.add(this.unfold(term))
      else if (term.is === 'char' && has(term.set, code)) results.push(term.next)
      else if (term.is === 'assert' && term.holds(before, code)) pending.add(term.next)
      else if (term.is === 'not') results.push(this.not(this.step(term.next, before, code)))
      else if (term.is === 'and') results.push(this.stepEach(term, term.terms, before, code))
      else if (term.is === 'scan') {
        pending.add(term.next)
        if (code !== EDGE) results.push(term)
      }
    }
    return this.combine('or', results)
  }

  private stepEach(whole: Term, terms: Term[], before: number, code: number): Term {
    if (this.entered.has(whole)) return NEVER
    this.entered.add(whole)
    try {
      const stepped = terms.map((term) => this.step(term, before, code))
      return this.combine('and', stepped)
    } finally {
      this.entered.delete(whole)
    }
  }

  private unfold(term: Term & { is: 'repeat' }): Term {
    let unfolded = this.unfolded.get(term)
    if (!unfolded) {
      const { node, min, max, next } = term
      const again = this.element(node.element, this.repeat(node, Math.max(min - 1, 0), max - 1, next))
      this.unfolded.set(term, (unfolded = min > 0 ? again : this.combine('or', [again, next])))
    }
    return unfolded
  }

  private alternatives({ alternatives }: { alternatives: AST.Alternative[] }, next: Term): Term {
    const options = alternatives.map(({ elements }) =>
      elements.reduceRight((rest, element) => this.element(element, rest), next),
    )
    return this.combine('or', options)
  }

  private element(node: AST.Element, next: Term): Term {
    if (node.type === 'Group' || node.type === 'CapturingGroup') return this.alternatives(node, next)
    if (node.type === 'Quantifier') return this.repeat(node, node.min, node.max, next)
    if (node.type === 'Backreference') {
      // No automaton can do this, so it is only a likeness: whatever the group could match.
      const group = [node.resolved].flat().find(({ end }) => end <= node.start)
      return group ? this.alternatives(group, next) : next
    }
    if (node.type !== 'Assertion') {
      const key = `char ${next.id} ${node.raw}`
      return this.known.get(key) ?? this.intern(key, { is: 'char', set: charSetOf(node as CharNode), next })
    }
    if (node.kind === 'lookahead') {
      const ahead = this.alternatives(node, ALWAYS)
      return this.combine('and', [node.negate ? this.not(ahead) : ahead, next])
    }
    return this.intern(`assert ${next.id} ${node.raw}`, { is: 'assert', holds: testFor(node), next })
  }

  private repeat(node: AST.Quantifier, min: number, max: number, next: Term): Term {
    if (max === 0) return next
    return this.intern(`repeat ${node.start} ${node.end} ${min} ${max} ${next.id}`, {
      is: 'repeat',
      node,
      min,
      max,
      next,
    })
  }

  private not(next: Term): Term {
    if (next === NEVER || next === ALWAYS) return next === NEVER ? ALWAYS : NEVER
    return next.is === 'not' ? next.next : this.intern(`not ${next.id}`, { is: 'not', next })
  }

  private combine(is: 'or' | 'and', operands: Term[]): Term {
    const [neutral, decisive] = is === 'or' ? [NEVER, ALWAYS] : [ALWAYS, NEVER]
    const distinct = new Set(operands.flatMap((term) => (term.is === is ? term.terms : term)))
    distinct.delete(neutral)
    if (distinct.has(decisive)) return decisive
    const terms = [...distinct].sort((a, b) => a.id - b.id)
    spend(3 * terms.length, TOO_INTRICATE)
    if (terms.length < 2) return terms[0] ?? neutral
    return this.intern(`${is} ${terms.map(({ id }) => id).join()}`, { is, terms })
  }

  private intern(key: string, form: Form): Term {
    spend(10, TOO_INTRICATE)
    let term = this.known.get(key)
    if (!term) this.known.set(key, (term = Object.assign(form, { id: this.known.size + 2 })))
    return term
  }
}

function testFor(node: Exclude<AST.Assertion, AST.LookaheadAssertion>): (before: number, code: number) => boolean {
  if (node.kind === 'word') return (before, code) => (has(WORD, before) === has(WORD, code)) === node.negate
  if (node.kind !== 'lookbehind') return (before, code) => (node.kind === 'start' ? before : code) === EDGE
  const set = charBehind(node)
  return (before) => !set || has(set, before) !== node.negate
}
