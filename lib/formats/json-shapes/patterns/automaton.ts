import { visitRegExpAST, type AST } from '@eslint-community/regexpp'
import { spend } from '../budget'
import { charSetOf, CODE_POINTS, has, rank, WORD, type CharNode, type CharSet } from './char-sets'
import { ALWAYS, EDGE, NEVER, Terms, TOO_INTRICATE, type Term } from './terms'

export interface State {
  id: number
  term: Term
  /** A character that is like the one just read, as far as `^`, `\b` and lookbehinds can tell. */
  before: number
  /** By class of character. */
  next: (State | undefined)[]
  accepts?: boolean
}

const ASCII = 128

function charSetsIn(pattern: AST.Pattern): { sets: CharSet[]; looksBack: boolean } {
  const sets = new Map<string, CharSet>()
  let looksBack = false
  const add = (node: CharNode): void => {
    const isMember = node.parent.type === 'CharacterClass' || node.parent.type === 'CharacterClassRange'
    if (!isMember && !sets.has(node.raw)) sets.set(node.raw, charSetOf(node))
  }
  visitRegExpAST(pattern, {
    onCharacterEnter: add,
    onCharacterSetEnter: add,
    onCharacterClassEnter: add,
    onAssertionEnter: ({ kind }) => void (looksBack ||= kind === 'word' || kind === 'lookbehind'),
  })
  return { sets: [...sets.values(), ...(looksBack ? [WORD] : [])], looksBack }
}

/** A deterministic automaton, so it reads each character once. */
export class Automaton {
  readonly start: State
  /** The first code point of each run that the pattern treats alike. */
  readonly cuts: number[]
  private readonly classes: number[]
  private readonly asciiClasses: number[]
  private readonly looksBack: boolean
  private readonly terms = new Terms()
  private readonly states = new Map<string, State>()

  constructor(pattern: AST.Pattern) {
    const { sets, looksBack } = charSetsIn(pattern)
    this.looksBack = looksBack
    this.cuts = [...new Set([0, ...sets.flat()])].filter((code) => code < CODE_POINTS).sort((a, b) => a - b)
    spend(this.cuts.length * sets.length, TOO_INTRICATE)
    const signatures = new Map<string, number>()
    this.classes = this.cuts.map((code) => {
      const signature = sets.map((set) => Number(has(set, code))).join('')
      if (!signatures.has(signature)) signatures.set(signature, signatures.size)
      return signatures.get(signature) ?? 0
    })
    this.asciiClasses = Array.from({ length: ASCII }, (_, code) => this.lookUpClass(code))
    this.start = this.state(this.terms.search(pattern), EDGE)
  }

  get size(): number {
    return this.terms.size
  }

  classOf(code: number): number {
    return code < ASCII ? (this.asciiClasses[code] ?? 0) : this.lookUpClass(code)
  }

  next(state: State, code: number): State {
    return (state.next[this.classOf(code)] ??= this.state(
      this.terms.step(state.term, state.before, code),
      this.looksBack ? code : 0,
    ))
  }

  accepts(state: State): boolean {
    return (state.accepts ??= this.terms.step(state.term, state.before, EDGE) === ALWAYS)
  }

  test(text: string): boolean {
    let state = this.start
    for (let index = 0; index < text.length && state.term !== NEVER && state.term !== ALWAYS; index++) {
      const code = text.codePointAt(index) ?? 0
      if (code > 0xffff) index++
      state = this.next(state, code)
    }
    return this.accepts(state)
  }

  private lookUpClass(code: number): number {
    return this.classes[rank(this.cuts, code) - 1] ?? 0
  }

  private state(term: Term, before: number): State {
    const key = `${term.id} ${before === EDGE ? before : this.classOf(before)}`
    let state = this.states.get(key)
    if (!state) this.states.set(key, (state = { id: this.states.size, term, before, next: [], accepts: undefined }))
    return state
  }
}
