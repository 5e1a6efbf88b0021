import { isJsonObject, type Json, type JsonObject } from '@/lib/model/json'
import { connectType } from '../connect-types'
import { addPart, arrayRules, Compilation, logicRules, meaningRules } from '../json-shapes/compilation'
import { objectRules, stringRules } from '../json-shapes/compilation'
import { ANY_KIND, Kind, NUMBER, NumberRules, Shape } from '../json-shapes/shape'
import { Draft, draftNamed, INTRODUCED } from './drafts'
import { enter, type Resource, type Resources, type Target } from './resources'

const TYPES = new Map<Json | undefined, number>([
  ['string', Kind.string],
  ['number', NUMBER],
  ['integer', Kind.integer],
  ['boolean', Kind.boolean],
  ['object', Kind.object],
  ['array', Kind.array],
  ['null', Kind.null],
])
const CONSTRAINT =
  /^(type|enum|const|required|properties|additionalProperties|items|pattern|(min|max|exclusive)\w+|\w+Of)$/

interface Link {
  shape: Shape
  keyword: string
  ref: string
  resource: Resource
}

export class SchemaCompilation extends Compilation {
  readonly root: Shape
  approximated?: string
  /** Whether a later draft would apply keywords that this one passes over. */
  ignoresKeywords = false
  private resource: Resource
  private readonly links: Link[] = []
  /** The subschemas that a reference may point to. */
  private readonly targets = new Map<Json, Shape>()

  constructor(private readonly resources: Resources) {
    super()
    this.resource = resources.root
    this.root = this.compileTarget({ ...resources.root, resource: resources.root })
    // Following a link can add more of them.
    for (const link of this.links) this.follow(link)
    this.refuseLoops(this.links.map(({ shape }) => shape))
  }

  compile(node: Json | undefined, parent: Shape, keyword: string, key?: string | number): Shape {
    return this.fill(new Shape(isJsonObject(node) ? node : undefined, parent, keyword, key), node)
  }

  private compileTarget({ node, place, resource }: Target): Shape {
    let shape = this.targets.get(node)
    if (shape) return shape
    this.resource = resource
    shape = new Shape(isJsonObject(node) ? node : undefined, place)
    if (shape.node) this.targets.set(node, shape)
    return this.fill(shape, node)
  }

  private fill(shape: Shape, value: Json | undefined): Shape {
    const { node } = shape
    if (!node) {
      if (value === false) shape.kinds = 0
      else if (value !== true) {
        const fix = TYPES.has(value) ? `Write {"type": "${value}"}.` : undefined
        this.refuse(shape.place(), 'A schema must be an object, true or false.', fix)
      }
      return shape
    }
    const outer = this.resource
    if (node.$id !== undefined || outer.draft === 4) this.resource = enter(outer, node, () => shape.place())
    const hidesSiblings = this.resource.draft <= 7 && node.$ref !== undefined
    for (const keyword in node) {
      if (keyword === 'description') continue
      if (!hidesSiblings || !this.isHidden(shape, keyword)) this.keyword(shape, node, keyword, node[keyword] ?? null)
    }
    this.resource = outer
    return shape
  }

  private isHidden(shape: Shape, keyword: string): boolean {
    if (CONSTRAINT.test(keyword)) {
      this.ignoresKeywords = true
      const message = `Up to draft-07, "${keyword}" is ignored beside "$ref".`
      this.report('warning', shape.place(keyword), message, 'Put the reference in "allOf", or use a later draft.')
    }
    return !/^(\$ref|\$schema|\$defs|definitions|default|unit|x-unit|currency)$/.test(keyword)
  }

  private keyword(shape: Shape, node: JsonObject, keyword: string, value: Json): void {
    if (keyword === 'type') return this.type(shape, node, value)
    const since = INTRODUCED.get(keyword)
    if (since && Draft[since] > this.resource.draft) {
      this.ignoresKeywords = true
      const message = `"${keyword}" came with ${since}, so the draft of this schema ignores it.`
      return this.report('warning', shape.place(keyword), message, `Name ${since} or a later draft in "$schema".`)
    }
    switch (keyword) {
      case 'properties': {
        const members = this.members(shape, keyword, value)
        const properties = new Map<string, Shape>()
        for (const name in members) properties.set(name, this.compile(members[name], shape, keyword, name))
        objectRules(shape).properties = properties
        break
      }
      case 'required':
        objectRules(shape).required = this.names(shape, keyword, value)
        break
      case 'additionalProperties':
        objectRules(shape).additional = this.compile(value, shape, keyword)
        break
      case 'items':
      case 'prefixItems':
        return this.items(shape, node, keyword, value)
      case 'minimum':
      case 'maximum':
      case 'exclusiveMinimum':
      case 'exclusiveMaximum':
      case 'multipleOf':
        return this.bound(shape, node, keyword, value)
      case 'pattern':
        stringRules(shape).pattern = this.pattern(value, shape, keyword)
        break
      case 'contains':
        return this.contains(shape, node, this.resource.draft > 7)
      case 'dependencies':
      case 'dependentRequired':
      case 'dependentSchemas':
        return this.dependencies(shape, keyword, value)
      case 'unevaluatedProperties':
      case 'unevaluatedItems':
        logicRules(shape)[keyword] = this.compile(value, shape, keyword)
        logicRules(shape).containsEvaluates = this.resource.draft > 2019
        break
      case '$ref':
      case '$recursiveRef':
      case '$dynamicRef':
        if (typeof value !== 'string') return this.expected(shape, keyword, 'a string')
        this.links.push({ shape, keyword, ref: value, resource: this.resource })
        break
      case 'definitions':
      case '$defs':
        for (const [name, definition] of Object.entries(this.members(shape, keyword, value))) {
          if (!this.targets.has(definition))
            this.targets.set(definition, this.compile(definition, shape, keyword, name))
        }
        break
      case '$schema':
        return this.checkDialect(shape, value)
      case 'title': {
        const logical = connectType(value)
        if (logical) meaningRules(shape).logical = logical
        break
      }
      case 'x-unit':
        if (typeof value === 'string') meaningRules(shape).unit = value
        break
      default:
        this.commonKeyword(shape, node, keyword, value)
    }
  }

  private checkDialect(shape: Shape, uri: Json): void {
    if (draftNamed(uri)) return
    const message = `"$schema" names no draft from 4 to 2020-12, so the schema is read as the default draft.`
    this.report(
      'warning',
      shape.place('$schema'),
      message,
      'Name one, such as http://json-schema.org/draft-07/schema#.',
    )
  }

  private type(shape: Shape, node: JsonObject, type: Json): void {
    const kindNamed = (name: Json): number => {
      const fix = `Use one of ${[...TYPES.keys()].join(', ')}.`
      return this.refuse(shape.place('type'), `${JSON.stringify(name)} is not a JSON Schema type.`, fix) ?? ANY_KIND
    }
    shape.kinds = Array.isArray(type)
      ? type.reduce<number>((kinds, name) => kinds | (TYPES.get(name) ?? kindNamed(name)), 0)
      : (TYPES.get(type) ?? kindNamed(type))
    // OpenAPI 3.0 spells it so, and validators that know the word honour it.
    if (node.nullable === true) shape.kinds |= Kind.null
  }

  private items(shape: Shape, node: JsonObject, keyword: string, value: Json): void {
    const rules = arrayRules(shape)
    if (keyword === 'items' && !Array.isArray(value)) {
      rules.rest = this.compile(value, shape, keyword)
      return
    }
    if (keyword === 'items' && this.resource.draft > 2019) {
      return this.expected(
        shape,
        keyword,
        'one schema since 2020-12',
        'List the elements of a tuple under "prefixItems".',
      )
    }
    rules.prefix = this.list(shape, keyword, value)
    const titles = rules.prefix.map((item) => item.node?.title)
    if (titles.every((title) => typeof title === 'string')) rules.names = titles
    if (keyword === 'items' && node.additionalItems !== undefined) {
      rules.rest = this.compile(node.additionalItems, shape, 'additionalItems')
    }
  }

  /** Draft 4 and OpenAPI 3.0 make a bound exclusive with a flag beside it, and later drafts with a number. */
  private bound(shape: Shape, node: JsonObject, keyword: keyof NumberRules, value: Json): void {
    if (typeof value === 'boolean' && keyword.startsWith('exclusive')) return
    if (typeof value !== 'number') return this.expected(shape, keyword, 'a number')
    if (keyword === 'multipleOf' && value <= 0) return this.expected(shape, keyword, 'more than zero')
    const flag = keyword === 'minimum' ? 'exclusiveMinimum' : keyword === 'maximum' ? 'exclusiveMaximum' : keyword
    shape.number ??= new NumberRules()
    shape.number[node[flag] === true ? flag : keyword] = value
  }

  private follow({ shape, keyword, ref, resource }: Link): void {
    const target = this.resources.resolve(ref, resource)
    if (!target) {
      const fix = ref.startsWith('#') ? 'Define it, or correct the pointer.' : 'Add that document to the references.'
      return this.refuse(shape.place(keyword), `The reference "${ref}" leads nowhere.`, fix)
    }
    if ('severity' in target) {
      this.isUsable = false
      if (!this.problems.includes(target)) this.problems.push(target)
      return
    }
    addPart(shape, this.compileTarget(keyword === '$ref' ? target : this.dynamicTarget(keyword, ref, target)))
  }

  /** The outermost resource that has the anchor wins. That is known in advance when it is the root, or the only one. */
  private dynamicTarget(keyword: string, ref: string, initial: Target): Target {
    const { root, dynamicAnchors } = this.resources
    const name = keyword === '$dynamicRef' ? (ref.split('#')[1] ?? '') : ''
    const hasAnchor = ({ node }: Target): boolean =>
      isJsonObject(node) && (keyword === '$dynamicRef' ? node.$dynamicAnchor === name : node.$recursiveAnchor === true)
    if (!hasAnchor(initial)) return initial
    this.resources.indexRoot()
    const outermost = name === '' ? { ...root, resource: root } : this.resources.anchor(root, name)
    if (outermost && hasAnchor(outermost)) return outermost
    if (dynamicAnchors.get(name) !== 1) this.approximated = `a ${keyword} whose target depends on the way to it`
    return initial
  }
}
