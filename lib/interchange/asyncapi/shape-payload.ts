import { areDistinct } from '@/lib/formats/json-shapes/equal-values'
import { kindNames } from '@/lib/formats/json-shapes/requirements'
import type { Pattern } from '@/lib/formats/json-shapes/patterns/pattern'
import { ANY_KIND, type NumberRules, type Shape } from '@/lib/formats/json-shapes/shape'
import type { ShapeSchema } from '@/lib/formats/json-shapes/shape-schema'
import { fromPointer, type Json, type JsonObject, unicodeEscape } from '@/lib/model/json'
import { withRoundedNumbers } from '../exact-numbers'
import { compact, describe, inert, type Section, SharedSchemas } from './components'
import type { ExactSchema } from '../exact-schema'

type Write = (shape: Shape) => Json
type Keywords = Record<string, Json | undefined>

const DEEPEST_INLINE = 24
const PLAIN_TYPES = new Set('string number integer boolean null any object array set map tuple choice'.split(' '))
const FORMATS = new Map([
  ['datetime', 'date-time'],
  ['jsonpointer', 'json-pointer'],
  ['uri', 'uri-reference'],
])

const text = (value: Json | undefined): string | undefined => (typeof value === 'string' ? value : undefined)
const flag = (value: Json | undefined): boolean | undefined => (typeof value === 'boolean' ? value : undefined)
const atLeast = (count: number | undefined): number | undefined => count || undefined
const atMost = (count: number | undefined): number | undefined => (count === Infinity ? undefined : count)
const listed = <Item>(items: Item[] | undefined): Item[] | undefined => (items?.length ? items : undefined)

/** YAML cannot hold half of a surrogate pair, and a pattern can name it by its number. */
const sourceOf = ({ source }: Pattern): string => source.replace(/\p{Surrogate}/gu, unicodeEscape)

function typeOf(kinds: number): Json | undefined {
  if (kinds === ANY_KIND) return undefined
  const names = kindNames(kinds)
  return names.length > 1 ? names : names[0]
}

function numberKeywords(rules: NumberRules | undefined): Keywords {
  const keywords = ['minimum', 'exclusiveMinimum', 'maximum', 'exclusiveMaximum', 'multipleOf'] as const
  return Object.fromEntries(keywords.filter((key) => Number.isFinite(rules?.[key])).map((key) => [key, rules?.[key]]))
}

function arrayKeywords({ array }: Shape, write: Write): Keywords {
  if (!array) return {}
  const [prefix, rest] = [listed(array.prefix.map(write)), array.rest && write(array.rest)]
  return {
    items: prefix ?? rest,
    additionalItems: prefix && rest,
    minItems: atLeast(array.minItems),
    maxItems: atMost(array.maxItems),
    uniqueItems: array.unique || undefined,
    contains: array.contains?.min ? write(array.contains.shape) : undefined,
  }
}

function objectKeywords({ object }: Shape, write: Write): Keywords {
  if (!object) return {}
  const map = (entries: [string, Json][] | undefined): JsonObject | undefined =>
    entries?.length ? Object.fromEntries(entries) : undefined
  return {
    properties: map(Array.from(object.properties, ([name, shape]) => [name, write(shape)])),
    required: listed([...object.required]),
    patternProperties: map(object.patterns?.map(({ pattern, shape }) => [sourceOf(pattern), write(shape)])),
    additionalProperties: object.additional && write(object.additional),
    propertyNames: object.names && write(object.names),
    minProperties: atLeast(object.minProperties),
    maxProperties: atMost(object.maxProperties),
  }
}

function logicKeywords({ logic }: Shape, write: Write): Keywords {
  if (!logic) return {}
  const conditionals = (logic.conditionals ?? []).map(({ if: condition, then, else: otherwise }) =>
    compact({ if: write(condition), then: then && write(then), else: otherwise && write(otherwise) }),
  )
  return {
    allOf: listed([...logic.all.map(write), ...conditionals]),
    anyOf: listed(logic.any?.map(write)),
    oneOf: listed(logic.one?.map(write)),
    not: logic.not && write(logic.not),
  }
}

function annotations({ node, parent, meaning, typeName }: Shape): Keywords {
  // The members of a union share their parent's text.
  const own = parent && 'node' in parent && parent.node === node ? undefined : node
  const named = typeName === undefined || PLAIN_TYPES.has(typeName) ? undefined : (FORMATS.get(typeName) ?? typeName)
  // OpenAPI has one `example`.
  const examples = [
    ...(Array.isArray(own?.examples) ? own.examples : []),
    ...(own?.example === undefined ? [] : [own.example]),
  ]
  return {
    title: text(own?.title),
    ...describe(text(own?.description), meaning?.unit ?? meaning?.currency),
    format: meaning?.format ?? named,
    default: inert(own?.default),
    examples: listed(examples.filter((example) => inert(example) !== undefined)),
    deprecated: flag(own?.deprecated),
    readOnly: flag(own?.readOnly),
    writeOnly: flag(own?.writeOnly),
    contentEncoding: text(own?.contentEncoding),
    contentMediaType: text(own?.contentMediaType),
  }
}

const hasNotes = (shape: Shape): boolean => Object.keys(compact(annotations(shape))).length > 0

function constraints(shape: Shape, write: Write): JsonObject {
  const { kinds, values, constants, string } = shape
  const distinct = values && [...new Map(values.map((value) => [JSON.stringify(value), value])).values()]
  return compact({
    type: typeOf(kinds),
    enum: inert(listed(distinct)),
    ...numberKeywords(shape.number),
    minLength: atLeast(string?.minLength),
    maxLength: atMost(string?.maxLength),
    pattern: string?.pattern && sourceOf(string.pattern),
    ...arrayKeywords(shape, write),
    ...objectKeywords(shape, write),
    ...logicKeywords(shape, write),
    ...(constants?.some(hasNotes) && !shape.logic?.one && { oneOf: constants.map(write) }),
  })
}

/** The official parser refuses an enum with two numbers that it reads as one double, and takes them as constants. */
function withDistinctEnum(schema: JsonObject, restore: ExactSchema['restore']): JsonObject {
  const { enum: values, ...rest } = schema
  if (!Array.isArray(values)) return schema
  const exact = restore(values)
  if (exact === values || areDistinct(exact.map((value) => withRoundedNumbers(value)))) return schema
  const constants = { anyOf: values.map((value) => ({ const: value })) }
  return { ...rest, allOf: [...(Array.isArray(rest.allOf) ? rest.allOf : []), constants] }
}

function countUses(root: Shape): Map<Shape, number> {
  const uses = new Map([[root, 1]])
  // A map's iteration visits what is added during it.
  for (const shape of uses.keys()) constraints(shape, (child) => uses.set(child, (uses.get(child) ?? 0) + 1).size)
  return uses
}

/** A JSON Schema of any draft, or a JSON Structure, as the draft 7 that AsyncAPI reads. Returns a reference to it. */
export function shapePayload(
  { root }: ShapeSchema,
  name: string,
  schemas: Section,
  restore: ExactSchema['restore'],
): JsonObject {
  const uses = countUses(root)
  const shared = new SharedSchemas<Shape>(schemas)

  const inline = (shape: Shape, depth: number): JsonObject => {
    const rules: JsonObject = shape.kinds === 0 ? { not: {} } : constraints(shape, (child) => write(child, depth + 1))
    const [only, ...others] = Array.isArray(rules.allOf) && Object.keys(rules).length === 1 ? rules.allOf : []
    const notes = compact(annotations(shape))
    // A shape that only refers to another reads better as that other, but nothing may stand beside a `$ref`.
    const isAlias =
      others.length === 0 &&
      typeof only === 'object' &&
      only !== null &&
      !('$ref' in only && (depth === 0 || Object.keys(notes).length > 0))
    return { ...(isAlias ? (only as JsonObject) : withDistinctEnum(rules, restore)), ...notes }
  }
  const write = (shape: Shape, depth: number): Json => {
    if (shape.kinds === 0) return false
    const isLeaf = !shape.object && !shape.array && !shape.logic && !shape.constants?.some(hasNotes)
    if (isLeaf || (uses.get(shape) === 1 && depth < DEEPEST_INLINE)) return inline(shape, depth)
    return shared.refer(shape, `${name}.${fromPointer(shape.place().pointer).at(-1) ?? 'root'}`)
  }

  // A recursive root is often only a reference to its definition, which is then the payload itself.
  const [target] = root.logic?.all ?? []
  const isReference =
    target &&
    uses.get(target) !== 1 &&
    !hasNotes(root) &&
    JSON.stringify(constraints(root, () => true)) === '{"allOf":[true]}'
  const reference = shared.refer(isReference ? target : root, name)
  shared.writeAll((shape) => restore(inline(shape, 0)))
  return reference
}
