import type { Json } from '@/lib/model/json'
import { CheckCompiler, code, either, isPlainJson, type Code, type CompiledCheck } from '../check-compiler'
import { withBudget } from './budget'
import { isClosed, keepsToDeclared } from './declared'
import { ANY_KIND, ANYTHING, Kind, NUMBER, type NumberRules, type Shape } from './shape'
import type { ShapeSchema } from './shape-schema'
import { accepts, brokenNumberRule, brokenStringRule, VALIDATION_STEPS } from './validate'

const HOLDERS = Kind.object | Kind.array
const BOUNDS = { minimum: code`>=`, maximum: code`<=`, exclusiveMinimum: code`>`, exclusiveMaximum: code`<` }

/** The shapes that a plain reference or `anyOf` stands for. */
function membersOf({ kinds, values, number, string, array, object, logic }: Shape): readonly Shape[] | undefined {
  if (!logic || kinds !== ANY_KIND || (values ?? number ?? string ?? array ?? object)) return undefined
  const { all, any, ordered, containsEvaluates, ...others } = logic
  if (Object.values(others).some(Boolean) || all.length + Number(!!any) !== 1) return undefined
  // Only one member may be tried in depth, or nested unions would multiply the work.
  return any && any.filter((member) => member.kinds & HOLDERS).length > 1 ? undefined : (any ?? all)
}

function isIntricate({ kinds, values, array, object, logic }: Shape): boolean {
  if (logic || (values && kinds & HOLDERS && values.some((value) => typeof value === 'object' && value))) return true
  if (array && (array.prefix.length > 0 || array.unique !== undefined || array.contains)) return true
  if (!object) return false
  return (
    object.minProperties > 0 || object.maxProperties < Infinity || !!(object.patterns ?? object.names ?? object.some)
  )
}

class ShapeCompiler extends CheckCompiler {
  /** Whether the check calls a part of the validator that counts its work. */
  spends = false

  constructor(private readonly isDeclared: boolean) {
    super()
  }

  testOf(shape: Shape): Code {
    const members = membersOf(shape)
    if (members) return this.once(shape, () => either(members.map((member) => this.testOf(member))))
    if (isIntricate(shape)) {
      this.spends = true
      const holds = (value: Json): boolean =>
        accepts(shape, value) && (!this.isDeclared || keepsToDeclared([shape], value))
      return code`(${this.ask(isPlainJson)} && ${this.ask(holds)})`
    }
    const { kinds, values, string } = shape
    if (values)
      return this.among(
        values.filter((value) => (typeof value !== 'object' || value === null) && accepts(shape, value)),
      )
    this.spends ||= string !== undefined
    const tests: [kinds: number, test: () => Code][] = [
      [
        Kind.string,
        () =>
          code`typeof x === 'string' && ${string ? this.ask((text) => !brokenStringRule(string, text)) : code`true`}`,
      ],
      [NUMBER, () => this.number(shape)],
      [Kind.boolean, () => code`typeof x === 'boolean'`],
      [Kind.null, () => code`x === null`],
      [Kind.array, () => this.array(shape)],
      [Kind.object, () => this.object(shape)],
    ]
    return either(tests.filter(([kind]) => kinds & kind).map(([, test]) => test()))
  }

  private number({ kinds, number: rules }: Shape): Code {
    const isWhole = code`Number.isInteger(x)`
    const kind =
      kinds & Kind.fraction
        ? code`Number.isFinite(x) && ${kinds & Kind.integer ? code`true` : code`!${isWhole}`}`
        : isWhole
    const stated = Object.entries(rules ?? {}).filter(([, bound]) => bound !== undefined)
    if (stated.some(([rule, bound]) => !Object.hasOwn(BOUNDS, rule) || typeof bound !== 'number')) {
      this.spends = true
      return code`${kind} && ${this.ask((value) => !brokenNumberRule(rules as NumberRules, value))}`
    }
    return code`${kind}${stated.map(([rule, bound]) => code` && x ${BOUNDS[rule as keyof typeof BOUNDS]} ${this.constant(bound)}`)}`
  }

  private array({ array: rules }: Shape): Code {
    if (!rules) return code`Array.isArray(x) && ${this.ask(isPlainJson)}`
    const { minItems, maxItems, rest = ANYTHING } = rules
    const items = this.list(rules, () => this.testOf(rest))
    return minItems > 0 || maxItems < Infinity
      ? code`${items} && x.length >= ${minItems} && x.length <= ${maxItems}`
      : items
  }

  private object(shape: Shape): Code {
    const { object: rules } = shape
    if (!rules) return code`typeof x === 'object' && x !== null && !Array.isArray(x) && ${this.ask(isPlainJson)}`
    const { properties, required, additional } = rules
    const isShut = additional ? additional.kinds === 0 : this.isDeclared && isClosed([shape])
    // Shapes share their rules, and what is declared depends on the shape.
    return this.record(shape, () => ({
      members: Array.from(new Set([...properties.keys(), ...required]), (name) => ({
        name,
        isRequired: required.has(name),
        test: this.testOf(properties.get(name) ?? additional ?? ANYTHING),
      })),
      others: isShut ? undefined : this.testOf(additional ?? ANYTHING),
    }))
  }
}

export function compileShapeCheck({ root, isDeclared }: ShapeSchema): CompiledCheck {
  const compiler = new ShapeCompiler(isDeclared)
  const check = withBudget(VALIDATION_STEPS, () => compiler.compile(compiler.testOf(root)))
  if (typeof check !== 'function') return () => false
  return compiler.spends ? (value) => withBudget(VALIDATION_STEPS, () => check(value)) === true : check
}
