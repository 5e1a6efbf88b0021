import type { Json } from '@/lib/model/json'
import type { Field } from '../format'
import { kindsOf, meaningOf, partsOfAll, possiblePartsOf } from './parts'
import { kindNames } from './requirements'
import { ANY_KIND, Kind, type Shape } from './shape'

/** Types that refer to each other many times over have more paths than anyone could read. */
const MOST_FIELDS = 50_000
const DEEPEST_LABEL = 3
const TAG_KEYWORDS = ['confluent:tags', 'tags', 'x-tags']

function annotation(parts: readonly Shape[], keyword: string): Json | undefined {
  return parts.find(({ node }) => node?.[keyword] !== undefined)?.node?.[keyword]
}

export function descriptionOf(parts: readonly Shape[]): string | undefined {
  const description = annotation(parts, 'description')
  return typeof description === 'string' ? description : undefined
}

function itemsOf(parts: readonly Shape[]): Shape[] {
  return parts
    .flatMap(({ array }) => (array ? [...(array.names ? [] : array.prefix), array.rest] : []))
    .filter(isUseful)
}

function mapValuesOf(parts: readonly Shape[]): Shape[] {
  return parts
    .flatMap(({ object }) => [object?.additional, ...(object?.patterns ?? []).map(({ shape }) => shape)])
    .filter(isUseful)
}

function isUseful(shape: Shape | undefined): shape is Shape {
  return shape?.node !== undefined
}

/** Without nullability, and without the names of definitions, which can change while the type stays. */
export function typeLabel(shapes: readonly Shape[], depth = 0): string {
  const parts = possiblePartsOf(shapes)
  const inner = (name: string, contents: Shape[]): string =>
    contents.length > 0 && depth < DEEPEST_LABEL ? `${name}<${typeLabel(contents, depth + 1)}>` : name
  const named = parts.flatMap(({ typeName }) => (typeName && typeName !== 'null' ? typeName : []))
  const told = shapes.map(kindsOf).filter((kinds) => kinds !== ANY_KIND)
  const kinds = told.reduce((sum, each) => sum | each, 0)
  let names = named.includes('choice') ? ['choice'] : [...new Set(named)]
  if (names.length === 0) names = kindNames(kinds === Kind.null ? kinds : kinds & ~Kind.null)
  if (names.length === 0) names = parts.some(({ object }) => object) ? ['object'] : ['any']
  const isMap = mapValuesOf(parts).length > 0 && !parts.some(({ object }) => object?.properties.size)
  const labels = names.map((name) => {
    if (name === 'array' || name === 'set') return inner(name, itemsOf(parts))
    if (name === 'map' || (name === 'object' && isMap)) return inner('map', mapValuesOf(parts))
    return name === 'integer' && named.length > 0 ? 'int32' : name
  })
  return labels.sort().join(' | ')
}

/** Whether every object of the shape has the property. */
function alwaysHas(shape: Shape, name: string, known = new Map<Shape, boolean>()): boolean {
  if (shape.object?.required.has(name) || shape.array?.names?.slice(0, shape.array.minItems).includes(name)) return true
  if (!shape.logic) return false
  const has = (inner: Shape): boolean => alwaysHas(inner, name, known)
  const allHave = (union: readonly Shape[] = []): boolean => {
    const holders = union.filter((branch) => kindsOf(branch) & (Kind.object | Kind.array))
    return holders.length > 0 && holders.every(has)
  }
  const { all, any, one } = shape.logic
  if (!known.has(shape)) known.set(shape, all.some(has) || allHave(any) || allHave(one))
  return known.get(shape) === true
}

function tagsOf(parts: readonly Shape[]): string[] {
  const written = parts.flatMap(({ node }) => TAG_KEYWORDS.flatMap((keyword) => node?.[keyword] ?? []))
  return [...new Set(written.filter((tag) => typeof tag === 'string').map((tag) => tag.toLowerCase()))]
}

function symbolsOf(parts: readonly Shape[]): string[] | undefined {
  const values = parts.flatMap((part) => part.values ?? []).filter((value) => value !== null)
  const symbols = values.map((value) => (typeof value === 'string' ? value : JSON.stringify(value)))
  return symbols.length > 0 ? [...new Set(symbols)] : undefined
}

function describe(shapes: Shape[], first: Shape, name: string): Omit<Field, 'path' | 'depth' | 'required'> {
  const parts = possiblePartsOf(shapes)
  const withItems = [...parts, ...possiblePartsOf([...itemsOf(parts), ...mapValuesOf(parts)])]
  const told = shapes.map(kindsOf).filter((kinds) => kinds !== ANY_KIND)
  const details = {
    default: meaningOf(partsOfAll(shapes), 'default'),
    description: descriptionOf(parts),
    unit: meaningOf(withItems, 'unit') ?? meaningOf(withItems, 'currency'),
    symbols: symbolsOf(withItems),
    aliases: first.keyword === 'properties' && first.key !== name ? [String(first.key)] : undefined,
    deprecated: annotation(partsOfAll(shapes), 'deprecated') === true || undefined,
  }
  return {
    ...first.place(),
    name,
    type: typeLabel(shapes),
    nullable: told.some((kinds) => kinds & Kind.null),
    tags: tagsOf(withItems),
    ...Object.fromEntries(Object.entries(details).filter(([, detail]) => detail !== undefined)),
  }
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
      for (const content of [...itemsOf(fresh), ...mapValuesOf(fresh)]) holders.add(content)
    }
    const members = new Map<string, Shape[]>()
    for (const part of parts) {
      const { object, array } = part
      const elements = (array?.names ?? []).map((name, index) => [name, array?.prefix[index]] as const)
      for (const [name, shape] of [...(object?.properties ?? []), ...elements]) {
        if (shape && shape.kinds !== 0 && !members.get(name)?.push(shape)) members.set(name, [shape])
      }
      entered.add(part)
    }
    for (const [name, declarations] of members) {
      // A condition mentions a property without being its declaration.
      const declared = declarations.filter((shape) => !isCondition(shape))
      const [first] = declared
      if (!first || fields.length >= MOST_FIELDS) continue
      const required = [...holders].some((holder) => alwaysHas(holder, name))
      fields.push({ path: prefix + name, depth, required, ...describe(declared, first, name) })
      const isPlain = declared.every(({ object, array, logic }) => !object && !array && !logic)
      if (!isPlain && depth < 100) visit(declared, `${prefix}${name}.`, depth + 1)
    }
    for (const part of parts) entered.delete(part)
  }
  visit([root], '', 0)
  return fields
}

function isCondition({ parent }: Shape): boolean {
  return !!parent && 'id' in parent && parent.keyword === 'if'
}
