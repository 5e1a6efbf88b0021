// Nearly all payloads are valid. A compiled check confirms such a payload as fast as V8 can read it, and only ever says
// yes: whatever it cannot confirm goes to the validator, which has the last word and words the problems.
import { LIMITS } from '@/lib/model/limits'

export type CompiledCheck = (value: unknown) => boolean

/** Source text. It is made only of our own template literals and of numbers, so nothing from a schema can get into it. */
export class Code {
  private constructor(readonly text: string) {}

  static of(this: unknown, template: TemplateStringsArray, ...parts: (Code | Code[] | number)[]): Code {
    const textOf = (part: Code | number): string => (part instanceof Code ? part.text : String(Number(part)))
    return new Code(String.raw(template, ...parts.map((part) => [part].flat().map(textOf).join(''))))
  }
}

export const code = Code.of

export function either(tests: Code[]): Code {
  return code`(${tests.map((test) => code`${test} || `)}false)`
}

/** A member of a record. `test` is an expression on `x`. */
export interface Member {
  name: string
  /** Another key that it may go by. */
  alias?: string
  isRequired: boolean
  test: Code
}

/** V8 does not optimise a very long function. */
const MEMBERS_A_FUNCTION = 100
const COMPARED_VALUES = 8

function isPlainObject(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && Object.getPrototypeOf(value) === Object.prototype
}

/** Whether `JSON.stringify` would write it as it is. */
export function isPlainJson(value: unknown, depth: number): boolean {
  if (typeof value !== 'object')
    return typeof value === 'string' || typeof value === 'boolean' || Number.isFinite(value)
  if (value === null) return true
  if (depth >= LIMITS.nesting || !(Array.isArray(value) || isPlainObject(value))) return false
  for (const member of Array.isArray(value) ? value : Object.values(value))
    if (!isPlainJson(member, depth + 1)) return false
  return true
}

let checksCompiled = 0

/** Builds expressions on a value `x` at a depth `d`. Names, bounds and types reach the code as values, never as text. */
export class CheckCompiler {
  private readonly constants = new Map<unknown, Code>()
  private readonly calls = new Map<unknown, Code>()
  private readonly functions: (() => Code)[] = []

  constant(value: unknown): Code {
    if (!this.constants.has(value)) this.constants.set(value, code`c${this.constants.size}`)
    return this.constants.get(value) as Code
  }

  /** Leaves the value to a function of the validator. */
  ask(test: (value: never, depth: number) => boolean): Code {
    return code`${this.constant(test)}(x, d)`
  }

  among(values: Iterable<unknown>): Code {
    const set = new Set(values)
    if (set.size > COMPARED_VALUES) return code`${this.constant(set)}.has(x)`
    return either(Array.from(set, (value) => code`x === ${this.constant(value)}`))
  }

  /** Types may hold themselves, so each is one function, whose body is built later. */
  once(type: object, test: () => Code): Code {
    return this.call(type, () => code`const x = v; return ${test()}`)
  }

  list(type: object, item: () => Code): Code {
    return this.call(
      type,
      () => code`if (!Array.isArray(v) || ++d > ${LIMITS.nesting}) return false
        for (let i = 0; i < v.length; i++) { const x = v[i]; if (!${item()}) return false }
        return true`,
    )
  }

  /** `others` tests the value of each key that is no member's. Without it there may be none. */
  record(type: object, describe: () => { members: Member[]; others?: Code; holds?: Code }): Code {
    return this.call(type, () => {
      const { members, others, holds = code`true` } = describe()
      const checksOf = (part: Member[]): Code[] => part.map((member) => this.member(member))
      const further: Code[] = []
      for (let at = MEMBERS_A_FUNCTION; at < members.length; at += MEMBERS_A_FUNCTION) {
        const part = members.slice(at, at + MEMBERS_A_FUNCTION)
        const count = this.call(part, () => code`let x, count = 0; ${checksOf(part)} return count`)
        further.push(code`x = v; x = ${count}; if (x === false) return false; count += x;`)
      }
      const names = others && this.constant(new Set(members.map(({ name }) => name)))
      const rest =
        names && others
          ? code`for (const key in v) { const x = v[key]; if (!${names}.has(key) && !${others}) return false } return true`
          : code`return false`
      return code`if (typeof v !== 'object' || v === null || ++d > ${LIMITS.nesting}) return false
        let x, count = 0; ${checksOf(members.slice(0, MEMBERS_A_FUNCTION))} ${further}
        if (Object.getPrototypeOf(v) !== Object.prototype || !${holds}) return false
        let keys = 0
        for (const key in v) keys++
        if (keys === count) return true
        ${rest}`
    })
  }

  /** Where code cannot be generated, as under a Content Security Policy, nothing is confirmed. */
  compile(test: Code): CompiledCheck {
    const bodies: Code[] = []
    // The list grows while it is walked.
    for (const body of this.functions) bodies.push(code`const f${bodies.length} = (v, d) => { ${body()} };`)
    const constants = Array.from(this.constants.values(), (name, at) => code`const ${name} = constants[${at}];`)
    // V8 would share one function's feedback between checks whose text is equal.
    const source = code`'use strict'; ${checksCompiled++}; ${constants} ${bodies} return (x) => { const d = 0; return ${test} }`
    try {
      return new Function('constants', source.text)([...this.constants.keys()]) as CompiledCheck
    } catch (error) {
      if (error instanceof EvalError) return () => false
      throw error
    }
  }

  private call(key: object, body: () => Code): Code {
    if (!this.calls.has(key)) this.calls.set(key, code`f${this.functions.push(body) - 1}(x, d)`)
    return this.calls.get(key) as Code
  }

  private member({ name, alias = name, isRequired, test }: Member): Code {
    const fallback = alias === name ? code`` : code`if (x === undefined) x = v[${this.constant(alias)}];`
    const check = code`if (!${test}) return false; count++;`
    return code`x = v[${this.constant(name)}]; ${fallback} ${isRequired ? check : code`if (x !== undefined) { ${check} }`}`
  }
}
