import { isJsonObject, type Json, type JsonObject } from '@/lib/model/json'
import { appendTo } from '@/lib/model/list-map'
import { addPart, arrayRules, logicRules, objectRules } from '../json-shapes/compilation'
import { Kind, NOTHING, Shape, shapeOf } from '../json-shapes/shape'
import type { JsonDocument } from '../json-text'
import { Definitions, isComposed, type Definition, type Scope } from './definitions'
import { COMPOUNDS, PRIMITIVES } from './primitives'
import { RecordCompilation } from './records'

/** Under these, a schema only adds to a type that is declared elsewhere. */
const REFINEMENTS = new Set(['allOf', 'anyOf', 'oneOf', 'not', 'if', 'then', 'else', 'propertyNames', 'keyNames'])

export class StructureCompilation extends RecordCompilation {
  readonly root: Shape
  protected scope: Scope
  protected readonly definitions: Definitions
  private readonly shapes = new Map<Definition, Shape>()
  private readonly referrers: Shape[] = []
  private readonly inlineChoices: (() => void)[] = []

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
          appendTo(this.addIns, extended, addIn)
        }
      }
    }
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
    logicRules(shape).ordered = types.map((type) =>
      String(isJsonObject(type) ? (type.$ref ?? type.type) : type).replace('#/definitions/', ''),
    )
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
