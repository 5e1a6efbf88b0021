import type { Json } from '@/lib/model/json'
import { LIMITS } from '@/lib/model/limits'
import { appendTo } from '@/lib/model/list-map'
import type { Field } from '../format'
import { inPlace, kindsOf, meaningOf, partsOfAll, possiblePartsOf, reach } from './parts'
import { kindNames } from './requirements'
import { ANY_KIND, Kind, type Shape } from './shape'

const DEEPEST_LABEL = 3
const TAG_KEYWORDS = ['confluent:tags', 'tags', 'x-tags']

function annotation(parts: readonly Shape[], keyword: string): Json | undefined {
  return parts.find(({ node }) => node?.[keyword] !== undefined)?.node?.[keyword]
}

export function descriptionOf(parts: readonly Shape[]): string | undefined {
  const description = annotation(parts, 'description')
  return typeof description === 'string' ? description : undefined
}

/** The schemas written for the items of an array or the values of a map. A named tuple's elements are fields instead. */
function contentsOf(parts: readonly Shape[], kinds: number = Kind.array | Kind.object): Shape[] {
  const contents: Shape[] = []
  for (const { array, object } of parts) {
    if (array && kinds & Kind.array) {
      if (!array.names) for (const item of array.prefix) contents.push(item)
      if (array.rest) contents.push(array.rest)
    }
    if (object && kinds & Kind.object) {
      if (object.additional) contents.push(object.additional)
      for (const { shape } of object.patterns ?? []) contents.push(shape)
    }
  }
  return contents.filter(({ node }) => node)
}

function isScalar({ object, array, logic }: Shape): boolean {
  return !object && !array && !logic
}

/** The kinds of those shapes that name any. */
function namedKinds(shapes: readonly Shape[]): number {
  return shapes.reduce((sum, shape) => (kindsOf(shape) === ANY_KIND ? sum : sum | kindsOf(shape)), 0)
}

const scalarLabels = new Map<string | number, string>()

/** Without nullability, and without the names of definitions, which can change while the type stays. */
export function typeLabel(shapes: readonly Shape[], depth = 0): string {
  const only = shapes[0]
  if (shapes.length !== 1 || !only || !isScalar(only)) return spellType(shapes, depth)
  const key = only.typeName ?? kindsOf(only)
  if (!scalarLabels.has(key)) scalarLabels.set(key, spellType(shapes, depth))
  return scalarLabels.get(key) ?? ''
}

function spellType(shapes: readonly Shape[], depth: number): string {
  const parts = possiblePartsOf(shapes)
  const inner = (name: string, contents: Shape[]): string =>
    contents.length > 0 && depth < DEEPEST_LABEL ? `${name}<${typeLabel(contents, depth + 1)}>` : name
  const named = parts.flatMap(({ typeName }) => (typeName && typeName !== 'null' ? typeName : []))
  const kinds = namedKinds(shapes)
  let names = named.includes('choice') ? ['choice'] : [...new Set(named)]
  if (names.length === 0) names = kindNames(kinds === Kind.null ? kinds : kinds & ~Kind.null)
  if (names.length === 0) names = parts.some(({ object }) => object) ? ['object'] : ['any']
  const isMap = contentsOf(parts, Kind.object).length > 0 && !parts.some(({ object }) => object?.properties.size)
  const labels = names.map((name) => {
    if (name === 'array' || name === 'set') return inner(name, contentsOf(parts, Kind.array))
    if (name === 'map' || (name === 'object' && isMap)) return inner('map', contentsOf(parts, Kind.object))
    return name === 'integer' && named.length > 0 ? 'int32' : name
  })
  return labels.sort().join(' | ')
}

/** Whether every object of the shape has the property. */
function alwaysHas(shape: Shape, name: string, seen?: Map<Shape, boolean>): boolean {
  if (shape.object?.required.has(name) || shape.array?.names?.slice(0, shape.array.minItems).includes(name)) return true
  if (!shape.logic) return false
  const known = seen ?? new Map<Shape, boolean>()
  const has = (inner: Shape): boolean => alwaysHas(inner, name, known)
  const allHave = (union: readonly Shape[] = []): boolean => {
    const holders = union.filter((branch) => kindsOf(branch) & (Kind.object | Kind.array))
    return holders.length > 0 && holders.every(has)
  }
  const { all, any, one } = shape.logic
  if (!known.has(shape)) known.set(shape, all.some(has) || allHave(any) || allHave(one))
  return known.get(shape) === true
}

/** Where properties can be declared without being listed as fields. */
function asidesOf({ array, object, logic }: Shape): Shape[] {
  const asides = [object?.names, array?.contains?.shape, logic?.unevaluatedProperties, logic?.unevaluatedItems]
  return asides.filter((aside) => aside !== undefined)
}

/** All that describes a value and what it holds at any depth, but for what are fields of their own. */
function withAllContents(shapes: readonly Shape[]): readonly Shape[] {
  if (shapes.every(isScalar)) return shapes
  const inside = (shape: Shape): Shape[] => [...inPlace(shape), ...contentsOf([shape])]
  const own = reach(shapes, inside)
  const unlisted = reach(own.flatMap(asidesOf), (shape) => [
    ...inside(shape),
    ...asidesOf(shape),
    ...(shape.object?.properties.values() ?? []),
  ])
  return [...own, ...unlisted]
}

export function tagsOf(shapes: readonly Shape[]): string[] {
  let written: Json[] = []
  for (const shape of withAllContents(shapes)) {
    for (const node of shape.relatives ?? [shape.node]) {
      for (const keyword of TAG_KEYWORDS) if (node?.[keyword] !== undefined) written = written.concat(node[keyword])
    }
  }
  if (written.length === 0) return []
  return [...new Set(written.filter((tag) => typeof tag === 'string').map((tag) => tag.toLowerCase()))]
}

function symbolsOf(parts: readonly Shape[]): string[] {
  const values = parts.flatMap((part) => part.values ?? []).filter((value) => value !== null)
  return [...new Set(values.map((value) => (typeof value === 'string' ? value : JSON.stringify(value))))]
}

/** Fills in what the declarations say besides the type. */
function addDetails(field: Field, shapes: Shape[]): void {
  const [parts, definite] = [possiblePartsOf(shapes), partsOfAll(shapes)]
  const withContents = parts.every(isScalar) ? parts : parts.concat(possiblePartsOf(contentsOf(parts)))
  const description = descriptionOf(parts)
  field.tags = tagsOf(shapes)
  if (description !== undefined) field.description = description
  if (annotation(definite, 'deprecated') === true) field.deprecated = true
  if (withContents.some(({ values }) => values?.some((value) => value !== null)))
    field.symbols = symbolsOf(withContents)
  if (!withContents.some(({ meaning }) => meaning)) return
  const fallback = meaningOf(definite, 'default')
  const unit = meaningOf(withContents, 'unit') ?? meaningOf(withContents, 'currency')
  if (fallback !== undefined) field.default = fallback
  if (unit !== undefined) field.unit = unit
}

/** The members of a union share one list, so a property that several of them have is one field. */
export function fieldsOf(root: Shape): Field[] {
  const fields: Field[] = []
  const entered = new Set<Shape>()
  const visit = (shapes: Shape[], prefix: string, depth: number): void => {
    const holders = new Set(shapes)
    const parts = new Set<Shape>()
    for (const holder of holders) {
      const fresh = possiblePartsOf([holder]).filter((part) => !entered.has(part))
      for (const part of fresh) parts.add(part)
      for (const content of contentsOf(fresh)) holders.add(content)
    }
    const members = new Map<string, Shape[]>()
    for (const part of parts) {
      const { object, array } = part
      const elements = (array?.names ?? []).map((name, index) => [name, array?.prefix[index]] as const)
      for (const [name, shape] of [...(object?.properties ?? []), ...elements]) {
        if (shape && shape.kinds !== 0) appendTo(members, name, shape)
      }
      entered.add(part)
    }
    const owners = [...holders]
    for (const [name, declarations] of members) {
      // A condition mentions a property without being its declaration.
      const declared = declarations.filter((shape) => !isCondition(shape))
      const [first] = declared
      if (!first || fields.length >= LIMITS.fields) continue
      const { pointer, reference } = first.place()
      const field: Field = {
        path: prefix + name,
        name,
        depth,
        pointer,
        type: typeLabel(declared),
        required: owners.some((owner) => alwaysHas(owner, name)),
        nullable: (namedKinds(declared) & Kind.null) !== 0,
        tags: [],
      }
      if (reference !== undefined) field.reference = reference
      if (first.keyword === 'properties' && first.key !== name) field.aliases = [String(first.key)]
      addDetails(field, declared)
      fields.push(field)
      if (!declared.every(isScalar) && depth < LIMITS.nesting) visit(declared, `${field.path}.`, depth + 1)
    }
    for (const part of parts) entered.delete(part)
  }
  visit([root], '', 0)
  return fields
}

function isCondition({ parent }: Shape): boolean {
  return !!parent && 'id' in parent && parent.keyword === 'if'
}
