// What can be read off a shape's structure, without looking at any value.
import type { Json } from '@/lib/model/json'
import { kindOf, NO_SHAPES, type ArrayRules, type Meaning, type ObjectRules, type Shape } from './shape'

/** The shapes and all that `inner` leads to from them, each once, depth first. */
export function reach(shapes: readonly Shape[], inner: (shape: Shape) => readonly Shape[]): Shape[] {
  const found = new Set<Shape>()
  const pending = shapes.toReversed()
  for (let shape = pending.pop(); shape; shape = pending.pop()) {
    if (found.has(shape)) continue
    found.add(shape)
    for (const next of inner(shape).toReversed()) pending.push(next)
  }
  return [...found]
}

/** The shape and all that always applies with it, through references and `allOf`. */
export function partsOf(shape: Shape): readonly Shape[] {
  return (shape.knownParts ??= shape.logic?.all.length ? reach([shape], (part) => part.logic?.all ?? []) : [shape])
}

export function partsOfAll(shapes: readonly Shape[]): readonly Shape[] {
  return shapes.length === 1 && shapes[0] ? partsOf(shapes[0]) : [...new Set(shapes.flatMap(partsOf))]
}

/** The subschemas that describe the same value as their parent. `not` describes what the value isn't. */
export function inPlace({ logic }: Shape): readonly Shape[] {
  if (!logic) return NO_SHAPES
  const conditional = (logic.conditionals ?? []).flatMap((rule) => [rule.if, rule.then, rule.else])
  return [...logic.all, ...(logic.any ?? []), ...(logic.one ?? []), ...conditional.filter((shape) => !!shape)]
}

/** The shapes and all that may apply with them, whichever branches a value takes. */
export function possiblePartsOf(shapes: readonly Shape[]): readonly Shape[] {
  return shapes.some(({ logic }) => logic) ? reach(shapes, inPlace) : shapes
}

const knownKinds = new WeakMap<Shape, number>()

/** No value of the shape is of another kind. */
export function kindsOf(shape: Shape): number {
  const { logic, values } = shape
  if (!logic && !values) return shape.kinds
  let kinds = knownKinds.get(shape)
  if (kinds !== undefined) return kinds
  kinds = shape.kinds
  if (values) kinds &= values.reduce<number>((sum, value) => sum | kindOf(value), 0)
  for (const part of logic?.all ?? NO_SHAPES) kinds &= kindsOf(part)
  for (const union of [logic?.any, logic?.one]) {
    if (union) kinds &= union.reduce((sum, branch) => sum | kindsOf(branch), 0)
  }
  knownKinds.set(shape, kinds)
  return kinds
}

/** No value of the shape is outside this list. */
export function valuesOf(shape: Shape): readonly Json[] | undefined {
  return shape.values ?? (shape.logic && partsOf(shape).find(({ values }) => values)?.values)
}

export function meaningOf<Aspect extends keyof Meaning>(
  parts: readonly Shape[],
  aspect: Aspect,
): Meaning[Aspect] | undefined {
  return parts.find(({ meaning }) => meaning?.[aspect] !== undefined)?.meaning?.[aspect]
}

/** Adds the shapes that the rules demand of one property's value. */
function addPropertyShapes(rules: ObjectRules, name: string, shapes: Shape[]): void {
  const before = shapes.length
  const declared = rules.properties.get(name)
  if (declared) shapes.push(declared)
  if (rules.patterns) for (const { pattern, shape } of rules.patterns) if (pattern.test(name)) shapes.push(shape)
  if (rules.additional && shapes.length === before) shapes.push(rules.additional)
}

export function propertyShapes(parts: readonly Shape[], name: string): Shape[] {
  const shapes: Shape[] = []
  for (const { object } of parts) if (object) addPropertyShapes(object, name, shapes)
  return shapes
}

export function itemShape(rules: ArrayRules | undefined, index: number): Shape | undefined {
  return rules?.prefix[index] ?? rules?.rest
}

export function itemShapes(parts: readonly Shape[], index: number): Shape[] {
  return parts.flatMap(({ array }) => itemShape(array, index) ?? [])
}

export function isRequired(parts: readonly Shape[], name: string): boolean {
  return parts.some(({ object }) => object?.required.has(name))
}

/** The name of the nearest property or definition, from which believable values are chosen. */
export function nameOf(shape: Shape): string {
  if (shape.keyword === 'properties') return String(shape.key)
  if (shape.parent && 'id' in shape.parent) return nameOf(shape.parent)
  return shape.parent?.pointer.split('/').at(-1) ?? ''
}
