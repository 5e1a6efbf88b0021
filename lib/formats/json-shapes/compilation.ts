// What the two compilers share: reporting problems, and the keywords that both languages spell alike.
import { isJsonObject, type Json, type JsonObject } from '@/lib/model/json'
import { LIMITS } from '@/lib/model/limits'
import type { SchemaPlace, SchemaProblem } from '../format'
import { inPlace } from './parts'
import { Pattern } from './patterns/pattern'
import { ArrayRules, kindOf, Logic, Meaning, NO_NAMES, ObjectRules, shapeOf, StringRules, withProperty } from './shape'
import type { Conditional, Shape } from './shape'

export const stringRules = (shape: Shape): StringRules => (shape.string ??= new StringRules())
export const arrayRules = (shape: Shape): ArrayRules => (shape.array ??= new ArrayRules())
export const objectRules = (shape: Shape): ObjectRules => (shape.object ??= new ObjectRules())
export const logicRules = (shape: Shape): Logic => (shape.logic ??= new Logic())
export const meaningRules = (shape: Shape): Meaning => (shape.meaning ??= new Meaning())

export function addPart(shape: Shape, part: Shape): void {
  logicRules(shape).all = [...logicRules(shape).all, part]
}

function addConditionals(shape: Shape, conditionals: Conditional[]): void {
  logicRules(shape).conditionals = [...(shape.logic?.conditionals ?? []), ...conditionals]
}

/** A union of distinct constants is how an enum gets a title for each value. As an enum it compares in linear time. */
function asEnumeration(branches: readonly Shape[]): Json[] | undefined {
  const isConstant = ({ values, kinds, number, string, array, object, logic, meaning }: Shape): boolean =>
    !!values?.every((value) => kindOf(value) & kinds) && !(number ?? string ?? array ?? object ?? logic ?? meaning)
  if (branches.length < 2 || !branches.every(isConstant)) return undefined
  const values = branches.flatMap((branch) => branch.values ?? [])
  const isPlain = values.every((value) => typeof value !== 'object' || value === null)
  return isPlain && new Set(values).size === values.length ? values : undefined
}

export abstract class Compilation {
  readonly problems: SchemaProblem[] = []
  /** False once an error leaves it unclear which values the schema accepts. */
  isUsable = true
  private readonly reported = new Set<string>()

  abstract compile(node: Json | undefined, parent: Shape, keyword: string, key?: string | number): Shape

  report(severity: SchemaProblem['severity'], place: SchemaPlace, message: string, fix?: string): void {
    const key = `${place.reference} ${place.pointer} ${message}`
    if (!this.reported.has(key)) this.problems.push({ severity, ...place, message, ...(fix && { fix }) })
    this.reported.add(key)
  }

  refuse(place: SchemaPlace, message: string, fix?: string): undefined {
    this.isUsable = false
    this.report('error', place, message, fix)
  }

  protected expected(shape: Shape, keyword: string, what: string, fix?: string): undefined {
    this.refuse(shape.place(keyword), `"${keyword}" must be ${what}.`, fix)
  }

  protected count(shape: Shape, keyword: string, value: Json | undefined): number {
    if (typeof value === 'number' && Number.isInteger(value) && value >= 0) return value
    return this.expected(shape, keyword, 'a whole number, zero or more') ?? 0
  }

  protected members(shape: Shape, keyword: string, value: Json | undefined): JsonObject {
    return isJsonObject(value) ? value : (this.expected(shape, keyword, 'an object') ?? {})
  }

  protected names(shape: Shape, keyword: string, value: Json | undefined): ReadonlySet<string> {
    if (Array.isArray(value) && value.every((name) => typeof name === 'string')) return new Set(value)
    const fix = typeof value === 'boolean' ? `List the property's name under "${keyword}" in its object.` : undefined
    return this.expected(shape, keyword, 'a list of property names', fix) ?? NO_NAMES
  }

  protected list(shape: Shape, keyword: string, value: Json | undefined): Shape[] {
    if (Array.isArray(value)) return value.map((node, index) => this.compile(node, shape, keyword, index))
    return this.expected(shape, keyword, 'a list of schemas') ?? []
  }

  protected pattern(source: Json | undefined, shape: Shape, keyword: string, key?: string): Pattern | undefined {
    if (typeof source !== 'string') return this.expected(shape, keyword, 'a string')
    try {
      return Pattern.of(source)
    } catch (error) {
      const cause = (error as Error).message.split(': ').at(-1)?.toLowerCase()
      const place = key === undefined ? shape.place(keyword) : shape.place(keyword, key)
      return this.refuse(place, `The pattern is not a valid ECMAScript regular expression: ${cause}.`)
    }
  }

  protected patternProperties(shape: Shape, keyword: string, value: Json | undefined): void {
    objectRules(shape).patterns = Object.entries(this.members(shape, keyword, value)).flatMap(([source, node]) => {
      const pattern = this.pattern(source, shape, keyword, source)
      return pattern ? { pattern, shape: this.compile(node, shape, keyword, source) } : []
    })
  }

  /** `wireName` gives the name under which a property travels. */
  protected dependencies(
    shape: Shape,
    keyword: string,
    value: Json | undefined,
    wireName = (name: string) => name,
  ): void {
    const conditionals = Object.entries(this.members(shape, keyword, value)).map(([name, dependent]) => {
      const names =
        Array.isArray(dependent) || keyword === 'dependentRequired' ? this.names(shape, keyword, dependent) : undefined
      const then = names
        ? shapeOf({ object: { required: new Set([...names].map(wireName)) } }, shape)
        : this.compile(dependent, shape, keyword, name)
      return { if: withProperty(wireName(name)), then, trigger: wireName(name) }
    })
    addConditionals(shape, conditionals)
  }

  /** Returns false for a keyword that is not one of the common ones. */
  protected commonKeyword(shape: Shape, node: JsonObject, keyword: string, value: Json): boolean {
    switch (keyword) {
      case 'enum':
      case 'const': {
        const values = keyword === 'const' ? [value] : value
        if (!Array.isArray(values)) this.expected(shape, keyword, 'a list of values')
        else if (shape.values) addPart(shape, shapeOf({ values }, shape))
        else shape.values = values
        return true
      }
      case 'minLength':
      case 'maxLength':
        stringRules(shape)[keyword] = this.count(shape, keyword, value)
        return true
      case 'minItems':
      case 'maxItems':
        arrayRules(shape)[keyword] = this.count(shape, keyword, value)
        return true
      case 'minProperties':
      case 'maxProperties':
        objectRules(shape)[keyword] = this.count(shape, keyword, value)
        return true
      case 'uniqueItems':
        if (typeof value !== 'boolean') this.expected(shape, keyword, 'true or false')
        if (value === true) arrayRules(shape).unique = true
        return true
      case 'propertyNames':
        objectRules(shape).names = this.compile(value, shape, keyword)
        return true
      case 'patternProperties':
        this.patternProperties(shape, keyword, value)
        return true
      case 'allOf':
        logicRules(shape).all = [...logicRules(shape).all, ...this.list(shape, keyword, value)]
        return true
      case 'anyOf':
      case 'oneOf': {
        const field = keyword === 'anyOf' ? 'any' : 'one'
        const branches = this.list(shape, keyword, value)
        if (Array.isArray(value) && value.length === 0) this.expected(shape, keyword, 'a list of at least one schema')
        const values = asEnumeration(branches)
        if (values && !shape.values && node.enum === undefined && node.const === undefined) {
          shape.values = values
          shape.constants = branches
        } else if (shape.logic?.[field]) addPart(shape, shapeOf({ logic: { [field]: branches } }, shape))
        else logicRules(shape)[field] = branches
        return true
      }
      case 'not':
        logicRules(shape).not = this.compile(value, shape, keyword)
        return true
      case 'if': {
        const branch = (name: string): Shape | undefined =>
          node[name] === undefined ? undefined : this.compile(node[name], shape, name)
        addConditionals(shape, [
          { if: this.compile(value, shape, keyword), then: branch('then'), else: branch('else') },
        ])
        return true
      }
      case 'default':
        meaningRules(shape).default = value
        return true
      case 'unit':
      case 'currency':
      case 'format':
        if (typeof value === 'string') meaningRules(shape)[keyword] = value
        return true
      case 'contentEncoding':
        if (typeof value === 'string') meaningRules(shape).encoding = value
        return true
      default:
        return false
    }
  }

  protected contains(shape: Shape, node: JsonObject, isCounted: boolean): void {
    const bound = (keyword: string, otherwise: number): number =>
      isCounted && node[keyword] !== undefined ? this.count(shape, keyword, node[keyword]) : otherwise
    const [min, max] = [bound('minContains', 1), bound('maxContains', Infinity)]
    arrayRules(shape).contains = { shape: this.compile(node.contains, shape, 'contains'), from: 0, min, max }
  }

  /** A reference that leads back to itself without entering a property or an item has no meaning. */
  protected refuseLoops(referrers: readonly Shape[]): void {
    /** For each finished shape, the longest chain of subschemas that starts at it. */
    const depths = new Map<Shape, number>()
    const innerOf = (shape: Shape): readonly Shape[] =>
      shape.logic?.not ? [shape.logic.not, ...inPlace(shape)] : inPlace(shape)
    const entered = new Set<Shape>()
    const pending = [...referrers]
    for (let shape = pending.at(-1); shape; shape = pending.at(-1)) {
      if (shape.logic && entered.delete(shape)) {
        const depth = innerOf(shape).reduce((most, inner) => Math.max(most, depths.get(inner) ?? 0), 0) + 1
        if (depth > LIMITS.nesting)
          return this.refuse(shape.place(), `References and combinators are chained more than ${LIMITS.nesting} deep.`)
        depths.set(shape, depth)
      }
      if (!shape.logic || depths.has(shape)) {
        pending.pop()
        continue
      }
      entered.add(shape)
      for (const inner of innerOf(shape)) {
        if (entered.has(inner)) {
          const fix = 'Move the reference into a property or the items of an array.'
          return this.refuse(shape.place(), 'This refers to itself without ever describing a value.', fix)
        }
        pending.push(inner)
      }
    }
  }
}
