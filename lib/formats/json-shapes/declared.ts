// `writers: declared`: where an object lists its properties and is silent about others, producers send only the listed
// ones. The validator and the solver both take the meaning of "lists" and "silent" from here.
import type { Json } from '@/lib/model/json'
import { spend } from './budget'
import { itemShapes, propertyShapes } from './parts'
import type { Shape } from './shape'
import { appliedIn, type PayloadProblems } from './validate'

function listsProperties({ object }: Shape): boolean {
  return object !== undefined && object.properties.size > 0
}

export function speaksOfOthers({ object, logic, values }: Shape): boolean {
  if (values || logic?.unevaluatedProperties) return true
  return !!object && !!(object.additional || object.names || object.minProperties > object.properties.size)
}

/** `parts` are all the subschemas that apply at one place. */
export function isClosed(parts: readonly Shape[]): boolean {
  return parts.some(listsProperties) && !parts.some(speaksOfOthers)
}

export function isListed(parts: readonly Shape[], name: string): boolean {
  return parts.some(
    ({ object }) =>
      object &&
      (object.properties.has(name) ||
        object.required.has(name) ||
        object.patterns?.some(({ pattern }) => pattern.test(name))),
  )
}

/** The ways to read a value: as all the members of `anyOf` that it matches, and then as each of them alone. */
function* readings(applied: Set<Shape>, pending: Shape[], value: Json): Generator<Shape[]> {
  for (let shape = pending.pop(); shape; shape = pending.pop()) {
    if (applied.has(shape)) continue
    applied.add(shape)
    if (!shape.logic) continue
    const inner = appliedIn(shape, value)
    const members = inner.filter((member) => shape.logic?.any?.includes(member))
    if (members.length > 1) {
      const others = [...pending, ...inner.filter((member) => !members.includes(member))]
      for (const chosen of [members, ...members.map((member) => [member])]) {
        spend(applied.size + 10)
        yield* readings(new Set(applied), [...others, ...chosen], value)
      }
      return
    }
    pending.push(...inner)
  }
  yield [...applied]
}

function keepsToParts(parts: readonly Shape[], value: Json, problems?: PayloadProblems): boolean {
  let keeps = true
  const descend = (step: string | number, member: Json, shapes: Shape[]): void => {
    problems?.path.push(step)
    if (!keepsToDeclared(shapes, member, problems)) keeps = false
    problems?.path.pop()
  }
  if (Array.isArray(value)) {
    for (const [index, item] of value.entries()) {
      if (typeof item === 'object') descend(index, item, itemShapes(parts, index))
    }
  } else if (typeof value === 'object' && value !== null) {
    const closed = isClosed(parts)
    for (const name in value) {
      const member = value[name] ?? null
      if (closed && !isListed(parts, name)) {
        keeps = !!problems?.at(name, () => problems.add('is not declared by the schema, so producers may not send it'))
      } else if (typeof member === 'object') descend(name, member, propertyShapes(parts, name))
    }
  }
  return keeps
}

/** Whether a value that the shapes accept holds no property that they leave undeclared. */
export function keepsToDeclared(shapes: readonly Shape[], value: Json, problems?: PayloadProblems): boolean {
  if (typeof value !== 'object' || value === null || shapes.length === 0) return true
  spend(shapes.length)
  if (!shapes.some(({ logic }) => logic)) return keepsToParts(shapes, value, problems)
  let fullest: Shape[] | undefined
  for (const parts of readings(new Set(), [...shapes], value)) {
    if (keepsToParts(parts, value)) return true
    fullest ??= parts
  }
  return !!problems && keepsToParts(fullest ?? shapes, value, problems)
}
