import { isJsonObject, type Json, type JsonObject } from '@/lib/model/json'
import { addPart, arrayRules, logicRules, objectRules } from '../json-shapes/compilation'
import { Kind, NOTHING, Shape, shapeOf } from '../json-shapes/shape'
import type { JsonDocument } from '../json-text'
import { ConstraintCompilation, wireSpelling } from './constraints'
import { Definitions, isComposed, type Definition, type Scope } from './definitions'
import { COMPOUNDS, PRIMITIVES } from './primitives'

const IDENTIFIER = /^[A-Za-z_]\w*$/
/** Under these, a schema only adds to a type that is declared elsewhere. */
const REFINEMENTS = new Set(['allOf', 'anyOf', 'oneOf', 'not', 'if', 'then', 'else', 'propertyNames', 'keyNames'])

export class StructureCompilation extends ConstraintCompilation {
  readonly root: Shape
  private scope: Scope
  private refinements = 0
  private readonly definitions: Definitions
  private readonly shapes = new Map<Definition, Shape>()
  private readonly referrers: Shape[] = []
  private readonly inlineChoices: (() => void)[] = []
  /** The add-ins that a payload has asked for, by the type that each extends. */
  private readonly addIns = new Map<JsonObject | undefined, Definition[]>()

  constructor(document: JsonObject, references: Record<string, string>, documents: JsonDocument[], uses: Json[] = []) {
    super()
    const scope = (this.scope = { document, prefix: '' })
    this.definitions = new Definitions(this, references, documents)
    this.definitions.addDocument(scope, { pointer: '' })
    this.offers(document, uses)
    for (const definition of this.definitions.byPath.values()) {
      this.shapes.set(definition, new Shape(definition.node, definition.place))
    }
    this.root = this.rootType(document)
    for (const [definition, shape] of this.shapes) {
      this.scope = definition.scope
      this.fill(shape, definition.node)
    }
    this.refuseLoops(this.referrers)
    if (this.isUsable) for (const finish of this.inlineChoices) finish()
  }

  compile(node: Json | undefined, parent: Shape, keyword: string, key?: string | number): Shape {
    const shape = new Shape(isJsonObject(node) ? node : undefined, parent, keyword, key)
    const refines = Number(keyword !== 'properties' && REFINEMENTS.has(keyword))
    this.refinements += refines
    if (shape.node) this.fill(shape, shape.node)
    else if (typeof node === 'boolean' && keyword === 'additionalProperties') shape.kinds *= Number(node)
    else this.refuse(shape.place(), 'A schema must be an object with a "type".')
    this.refinements -= refines
    return shape
  }

  private rootType(document: JsonObject): Shape {
    const root = new Shape(document, { pointer: '' })
    if (document.$root === undefined) this.fill(root, document)
    else if (document.type === undefined) this.refer(root, document.$root, '$root')
    else this.refuse(root.place('$root'), 'A document has either "type" or "$root", not both.')
    return root
  }

  private offers(document: JsonObject, uses: Json[]): void {
    if (document.$offers === undefined) return
    const at = new Shape(document, { pointer: '' })
    for (const [name, pointers] of Object.entries(this.members(at, '$offers', document.$offers))) {
      for (const pointer of [pointers].flat()) {
        const addIn = this.definition(at, pointer, '$offers')
        if (!addIn || !uses.includes(name)) continue
        for (const base of [addIn.node.$extends].flat()) {
          const extended = this.definitions.find(base, addIn.scope)?.node ?? document
          this.addIns.set(extended, [...(this.addIns.get(extended) ?? []), addIn])
        }
      }
    }
  }

  private definition(
    shape: Shape,
    pointer: Json | undefined,
    keyword: string,
    scope = this.scope,
  ): Definition | undefined {
    const definition = this.definitions.find(pointer, scope)
    if (definition) return definition
    const fix = 'Point to a type under "definitions", as in "#/definitions/Name".'
    return this.refuse(shape.place(keyword), `The reference ${JSON.stringify(pointer)} leads to no type.`, fix)
  }

  private refer(shape: Shape, pointer: Json | undefined, keyword: string): void {
    const definition = this.definition(shape, pointer, keyword)
    if (definition?.node.abstract === true) {
      this.report('error', shape.place(keyword), `${pointer} is abstract, so it can only be extended.`)
    }
    addPart(shape, (definition && this.shapes.get(definition)) ?? NOTHING)
    this.referrers.push(shape)
  }

  private fill(shape: Shape, node: JsonObject): void {
    const { type } = node
    if (Array.isArray(type)) return this.union(shape, node, type)
    if (type !== undefined) this.type(shape, node, type)
    else if (node.$ref !== undefined) {
      this.report('warning', shape.place('$ref'), '"$ref" belongs inside "type".', 'Write {"type": {"$ref": …}}.')
      this.refer(shape, node.$ref, '$ref')
    } else if (this.refinements > 0 || isComposed(node)) this.record(shape, node)
    else this.refuse(shape.place(), `This needs a "type"${node === this.scope.document ? ' or a "$root"' : ''}.`)
    this.constrain(shape, node, this.scope.document)
  }

  private union(shape: Shape, node: JsonObject, types: Json[]): void {
    const { document } = this.scope
    if (types.length === 0) return this.expected(shape, 'type', 'a type, or a list of at least one')
    const only = types[0] === 'null' ? types[1] : types[0]
    if (types.length === 2 && types.includes('null') && typeof only === 'string' && only !== 'choice') {
      this.type(shape, node, only)
      shape.kinds |= Kind.null
      return this.constrain(shape, node, document)
    }
    logicRules(shape).ordered = true
    logicRules(shape).any = types.map((type, index) => {
      const member = new Shape(node, shape)
      if (isJsonObject(type) && type.$ref === undefined) return this.compile(type, shape, 'type', index)
      this.type(member, node, type)
      if (type !== 'null') this.constrain(member, node, document, true)
      return member
    })
    for (const keyword of ['default', 'unit', 'currency']) {
      if (node[keyword] !== undefined) this.commonKeyword(shape, node, keyword, node[keyword])
    }
  }

  private type(shape: Shape, node: JsonObject, type: Json): void {
    if (isJsonObject(type) && type.$ref !== undefined) return this.refer(shape, type.$ref, 'type')
    const name = typeof type === 'string' ? type : ''
    const primitive = PRIMITIVES.get(name)
    const kinds = primitive?.kinds ?? COMPOUNDS.get(name)
    if (kinds === undefined) {
      const fix = 'Use a type such as string, int32, double, datetime or object, or {"$ref": "#/definitions/Name"}.'
      return this.refuse(shape.place('type'), `${JSON.stringify(type)} is not a JSON Structure type.`, fix)
    }
    shape.typeName = name
    shape.kinds = kinds
    if (primitive) {
      shape.number = primitive.number
      shape.string = primitive.string
    } else if (name === 'object') this.record(shape, node)
    else if (name === 'tuple') this.tuple(shape, node)
    else if (name === 'choice') this.choice(shape, node)
    else if (name === 'map') objectRules(shape).additional = this.content(shape, node, 'values')
    else {
      arrayRules(shape).rest = this.content(shape, node, 'items')
      if (name === 'set') arrayRules(shape).unique = true
    }
  }

  private content(shape: Shape, node: JsonObject, keyword: string): Shape | undefined {
    if (node[keyword] !== undefined) return this.compile(node[keyword], shape, keyword)
    return this.refinements > 0
      ? undefined
      : this.refuse(shape.place(), `The type ${shape.typeName} needs "${keyword}".`)
  }

  /** The types that one inherits from, bases first, and then itself and its add-ins. Each comes as a place to report at. */
  private lineage(shape: Shape, node: JsonObject): { at: Shape; node: JsonObject; scope: Scope }[] {
    const lineage: { at: Shape; node: JsonObject; scope: Scope }[] = []
    const finished = new Map<JsonObject, boolean>()
    const visit = (at: Shape, type: JsonObject, scope: Scope): void => {
      finished.set(type, false)
      for (const pointer of [type.$extends ?? []].flat()) {
        const base = this.definition(at, pointer, '$extends', scope)
        if (base && finished.get(base.node) === false) this.refuse(at.place('$extends'), 'This type extends itself.')
        if (base && !finished.has(base.node)) visit(new Shape(base.node, base.place), base.node, base.scope)
      }
      finished.set(type, true)
      lineage.push({ at, node: type, scope })
      for (const addIn of this.addIns.get(type) ?? [])
        lineage.push({ ...addIn, at: new Shape(addIn.node, addIn.place) })
    }
    visit(shape, node, this.scope)
    return lineage
  }

  private record(shape: Shape, own: JsonObject): void {
    const outer = this.scope
    const lineage = this.lineage(shape, own)
    const properties = new Map<string, Shape>()
    const respelled = new Map<string, string>()
    const wireName = (name: string): string => respelled.get(name) ?? name
    for (const { at, node, scope } of lineage) {
      this.scope = scope
      const members = node.properties === undefined ? {} : this.members(at, 'properties', node.properties)
      for (const name in members) {
        const property = this.compile(members[name], at, 'properties', name)
        const spelling = wireSpelling(property.node?.altnames)
        const wire = typeof spelling === 'string' ? spelling : name
        if (wire !== name) respelled.set(name, wire)
        if (!IDENTIFIER.test(name)) {
          const fix = 'Name it with letters, digits and underscores, and keep this spelling in "altnames": {"json": …}.'
          this.report('warning', property.place(), `"${name}" is not a valid property name.`, fix)
        }
        const known = properties.size
        const first = lineage.length > 1 || respelled.size > 0 ? properties.get(wire) : undefined
        properties.set(wire, first ?? property)
        if (properties.size === known && node === own)
          this.report('error', property.place(), `"${wire}" is declared already.`)
      }
    }
    const rules = objectRules(shape)
    rules.properties = properties
    for (const { at, node, scope } of lineage) {
      this.scope = scope
      if (node.required !== undefined) this.required(shape, at, node.required, wireName)
      if (node.dependentRequired !== undefined)
        this.dependencies(shape, 'dependentRequired', node.dependentRequired, wireName)
      if (node === own) continue
      const inherited = new Shape(node, at)
      this.constrain(inherited, node, scope.document)
      if (inherited.object || inherited.logic) addPart(shape, inherited)
    }
    this.scope = outer
    if (own.additionalProperties !== undefined) {
      rules.additional = this.compile(own.additionalProperties, shape, 'additionalProperties')
    }
  }

  /** A list of lists offers alternatives, of which exactly one is present. */
  private required(shape: Shape, at: Shape, value: Json, wireName: (name: string) => string): void {
    const rules = objectRules(shape)
    const onWire = (list: Json): Set<string> => {
      const names = new Set<string>()
      for (const name of this.names(at, 'required', list)) {
        names.add(wireName(name))
        if (this.refinements > 0 || rules.properties.has(wireName(name))) continue
        this.report('error', at.place('required'), `"${name}" is required, but is not among the properties.`)
      }
      return names
    }
    if (Array.isArray(value) && Array.isArray(value[0])) {
      const one = value.map((list) => shapeOf({ object: { required: onWire(list) } }, at))
      addPart(shape, shapeOf({ logic: { one } }, at))
    } else rules.required = rules.required.size > 0 ? new Set([...rules.required, ...onWire(value)]) : onWire(value)
  }

  private tuple(shape: Shape, node: JsonObject): void {
    const order = this.lineage(shape, node).findLast((type) => type.node.tuple !== undefined)?.node.tuple
    if (order === undefined)
      return this.refuse(shape.place(), 'A tuple needs "properties", and their order in "tuple".')
    this.record(shape, node)
    const elements = new Map([...objectRules(shape).properties.values()].map((element) => [element.key, element]))
    const names = [...this.names(shape, 'tuple', order)]
    const missing = (name: string): Shape =>
      this.refuse(shape.place('tuple'), `"${name}" is not among the tuple's properties.`) ?? NOTHING
    const prefix = names.map((name) => elements.get(name) ?? missing(name))
    shape.object = undefined
    Object.assign(arrayRules(shape), { prefix, names, minItems: names.length, maxItems: names.length })
  }

  private choice(shape: Shape, node: JsonObject): void {
    const { choices, selector, $extends } = node
    if (choices === undefined) return this.refuse(shape.place(), 'A choice needs "choices".')
    if (selector !== undefined && typeof selector !== 'string') return this.expected(shape, 'selector', 'a string')
    if ($extends !== undefined) this.lineage(shape, node)
    logicRules(shape).any = Object.entries(this.members(shape, 'choices', choices)).map(([name, value]) => {
      const option = this.compile(value, shape, 'choices', name)
      const tag = selector === undefined ? option : shapeOf({ kinds: Kind.string, values: [name] }, option)
      const object = { properties: new Map([[selector ?? name, tag]]), required: new Set([selector ?? name]) }
      if (selector === undefined)
        return shapeOf({ kinds: Kind.object, object: { ...object, additional: NOTHING } }, option)
      const variant = shapeOf({ kinds: Kind.object, object, logic: { all: [option] } }, option)
      this.inlineChoices.push(() => (logicRules(variant).all = [admitting(option, selector)]))
      return variant
    })
  }
}

/** An option of an inline choice carries the selector even when it is closed to other properties. */
function admitting(option: Shape, selector: string): Shape {
  const { object, logic } = option
  const copy = Object.assign(shapeOf({}), option, { id: shapeOf({}).id })
  if (logic) copy.logic = { ...logic, all: logic.all.map((part) => admitting(part, selector)) }
  if (object?.additional && !object.properties.has(selector)) {
    copy.object = { ...object, properties: new Map([...object.properties, [selector, shapeOf({}, option)]]) }
  }
  return copy
}
