// Objects and tuples, with all that they inherit through `$extends` copied in.
import type { Json, JsonObject } from '@/lib/model/json'
import { addPart, arrayRules, objectRules } from '../json-shapes/compilation'
import { NOTHING, Shape, shapeOf } from '../json-shapes/shape'
import { ConstraintCompilation, wireSpelling } from './constraints'
import type { Definition, Definitions, Scope } from './definitions'

interface Ancestor {
  at: Shape
  node: JsonObject
  scope: Scope
}

const IDENTIFIER = /^[A-Za-z_]\w*$/

export abstract class RecordCompilation extends ConstraintCompilation {
  protected abstract scope: Scope
  protected abstract readonly definitions: Definitions
  /** Above zero inside a schema that only adds to a type declared elsewhere. */
  protected refinements = 0
  /** The add-ins that a payload has asked for, by the type that each extends. */
  protected readonly addIns = new Map<JsonObject | undefined, Definition[]>()

  protected definition(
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

  /** The types that one inherits from, bases first, and then itself and its add-ins. Each comes as a place to report at. */
  protected lineage(shape: Shape, node: JsonObject): Ancestor[] {
    const lineage: Ancestor[] = []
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
    if (lineage.length > 1) shape.relatives = lineage.map((type) => type.node)
    return lineage
  }

  protected record(shape: Shape, own: JsonObject): void {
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

  protected tuple(shape: Shape, node: JsonObject): void {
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
}
