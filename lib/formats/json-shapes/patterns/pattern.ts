import { RegExpParser, visitRegExpAST, type AST } from '@eslint-community/regexpp'
import { spend, Undecided } from '../budget'
import { Automaton } from './automaton'
import { charBehind } from './char-sets'

const KEPT_PATTERNS = 500
const KEPT_TERMS = 20_000

/** The most ways in which a backtracking engine could try to match a node, on a text of this length. */
function routesThrough(node: AST.Element | AST.Pattern, length: number): number {
  if (node.type === 'Quantifier') {
    const most = Math.min(node.max, node.min + length)
    return (most - node.min + 1) * routesThrough(node.element, length) ** most
  }
  if (!('alternatives' in node)) return 1
  const routes = node.alternatives.map(({ elements }) =>
    elements.reduce((product, element) => product * routesThrough(element, length), 1),
  )
  return routes.reduce((sum, count) => sum + count)
}

function isRegular(tree: AST.Pattern): boolean {
  let regular = true
  visitRegExpAST(tree, {
    onBackreferenceEnter: () => void (regular = false),
    onModifiersEnter: () => void (regular = false),
    onAssertionEnter: (node) => void (regular &&= node.kind !== 'lookbehind' || !!charBehind(node)),
  })
  return regular
}

/** An ECMAScript regular expression that cannot make a match hang. */
export class Pattern {
  private static readonly known = new Map<string, Pattern>()
  private knownTree?: AST.Pattern
  private regular?: boolean
  private knownAutomaton?: Automaton

  private constructor(
    readonly source: string,
    private readonly native: RegExp,
    private readonly isTrusted: boolean,
  ) {}

  /** A user's pattern. Throws a SyntaxError for an invalid one. */
  static of(source: string): Pattern {
    let pattern = this.known.get(source)
    if (pattern) return pattern
    try {
      pattern = new Pattern(source, new RegExp(source, 'u'), false)
    } catch {
      // Needless escapes such as \_ are common, and only the older syntax allows them.
      pattern = new Pattern(source, new RegExp(source), false)
    }
    if (this.known.size >= KEPT_PATTERNS) this.known.clear()
    this.known.set(source, pattern)
    return pattern
  }

  /** One of our own, for whole strings, which is known not to backtrack far. */
  static builtIn(source: string): Pattern {
    const anchored = `^(?:${source})$`
    return new Pattern(anchored, new RegExp(anchored, 'u'), true)
  }

  static anyOf(texts: readonly string[]): Pattern {
    const source = `^(?:${texts.map((text) => text.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&')).join('|')})$`
    spend(source.length * 5)
    return new Pattern(source, new RegExp(source, 'u'), false)
  }

  /** False with a backreference or a longer lookbehind. The automaton then suggests strings, and proves nothing. */
  get isExact(): boolean {
    return (this.regular ??= isRegular(this.tree))
  }

  get automaton(): Automaton {
    if (!this.knownAutomaton || this.knownAutomaton.size > KEPT_TERMS) this.knownAutomaton = new Automaton(this.tree)
    return this.knownAutomaton
  }

  get construct(): string {
    return `the backreference or lookbehind in the pattern ${this.source}`
  }

  test(text: string): boolean {
    if (this.isTrusted) return this.native.test(text)
    if (this.isExact) return this.automaton.test(text)
    const worstCase = routesThrough(this.tree, text.length) * (text.length + 1)
    spend(worstCase / 20, this.construct)
    try {
      return this.native.test(text)
    } catch {
      // The engine compiles a pattern at its first use, and only then finds it too large.
      throw new Undecided('a pattern that is too large to run')
    }
  }

  private get tree(): AST.Pattern {
    const { source, native } = this
    return (this.knownTree ??= new RegExpParser().parsePattern(source, 0, source.length, { unicode: native.unicode }))
  }
}
