// Copies a payload out of its document, with all that it refers to, and remembers where each part came from.

import { outerName } from '@/lib/model/dotted-names'
import { fromPointer, isJsonObject, type Json, type JsonObject, toPointer } from '@/lib/model/json'
import { LIMITS } from '@/lib/model/limits'
import { firstFreeName } from '../../names'
import { baseName } from '../../paths'
import { childOf, identityOf, type Spot } from './part'
import { referenceIn, type References } from './references'

export interface Bundle {
  value: Json
  /** By pointer into `value`: the root, and each part that a reference brought in. */
  origins: Map<string, Spot>
  /** The references that could not be followed. */
  gaps: string[]
}

export type Dialect = 'draft-07' | 'openapi' | 'modern'

const DEEPEST_INLINE = 24
const words = (text: string): Set<string> => new Set(text.split(' '))
const SCHEMA_MAPS = words('properties patternProperties dependencies dependentSchemas')
const SCHEMAS = words(
  'items prefixItems additionalItems unevaluatedItems contains additionalProperties unevaluatedProperties ' +
    'propertyNames allOf anyOf oneOf not if then else contentSchema',
)
const VALUES = words('const default example examples')
const ANNOTATIONS = words('title description deprecated')
/** References are written anew, so what only served them is left out. */
const SCAFFOLDING = words('$id $schema $ref definitions $defs')

export function originOf({ origins }: Pick<Bundle, 'origins'>, pointer: string): Spot | undefined {
  const path = fromPointer(pointer)
  for (let length = path.length; length >= 0; length -= 1) {
    const origin = origins.get(toPointer(path.slice(0, length)))
    if (origin) return path.slice(length).reduce(childOf, origin)
  }
  return undefined
}

function mapMembers(spot: Spot, at: string, map: (member: Spot, at: string, key: string) => Json | undefined): Json {
  const { value } = spot
  const mapped = (key: string): Json | undefined => map(childOf(spot, key), at + toPointer([key]), key)
  if (Array.isArray(value)) return value.map((_, index) => mapped(String(index)) ?? null)
  if (!isJsonObject(value)) return value ?? null
  const members = Object.keys(value).map((key) => [key, mapped(key)])
  return Object.fromEntries(members.filter(([, member]) => member !== undefined)) as JsonObject
}

function fromOpenApi({ nullable, ...schema }: JsonObject): JsonObject {
  if (nullable === true && typeof schema.type === 'string') schema.type = [schema.type, 'null']
  for (const [flag, bound] of Object.entries({ exclusiveMinimum: 'minimum', exclusiveMaximum: 'maximum' })) {
    if (typeof schema[flag] !== 'boolean') continue
    const limit = schema[flag] ? schema[bound] : undefined
    if (limit !== undefined) schema[flag] = limit
    Reflect.deleteProperty(schema, limit === undefined ? flag : bound)
  }
  return schema
}

/** What is referred to once stands in its place. What is shared or recursive goes under `definitions`. */
export function bundleJsonSchema(root: Spot, references: References, dialect: Dialect): Bundle {
  const gaps = new Set<string>()
  const targetOf = (spot: Spot, reference: string): Spot | undefined => {
    const end = references.follow(spot, root)
    if (!end) gaps.add(reference)
    return end && dialect === 'modern' ? references.step(spot, reference, root) : end
  }
  type Refer = (target: Spot, at: string, depth: number) => Json
  const copy = (spot: Spot, at: string, depth: number, refer: Refer): Json => {
    const subschema = (member: Spot, to: string): Json => copy(member, to, depth + 1, refer)
    if (!isJsonObject(spot.value)) return mapMembers(spot, at, subschema)
    const reference = referenceIn(spot.value)
    const own = mapMembers(spot, at, (member, to, key) => {
      // Before 2019-09, what stands beside a reference does not count.
      if (SCAFFOLDING.has(key) || (reference !== undefined && dialect !== 'modern' && !ANNOTATIONS.has(key))) return
      if (SCHEMAS.has(key)) return subschema(member, to)
      if (SCHEMA_MAPS.has(key)) return mapMembers(references.follow(member, root) ?? member, to, subschema)
      return VALUES.has(key) || key.startsWith('x-') ? member.value : references.follow(member, root)?.value
    }) as JsonObject
    if (reference === undefined) return dialect === 'openapi' ? fromOpenApi(own) : own
    const target = targetOf(spot, reference)
    const hasRules = Object.keys(own).some((key) => !ANNOTATIONS.has(key))
    const referred = target ? refer(target, at, hasRules ? Infinity : depth) : {}
    return isJsonObject(referred) ? { ...referred, ...own } : referred
  }

  const uses = new Map([[identityOf(root), { spot: root, count: 1 }]])
  // A map's iteration visits what is added during it.
  for (const { spot } of uses.values()) {
    copy(spot, '', 0, (target) => {
      const identity = identityOf(target)
      uses.set(identity, { spot: target, count: (uses.get(identity)?.count ?? 0) + 1 })
      return {}
    })
  }

  const origins = new Map([['', root]])
  const pointers = new Map([[identityOf(root), '']])
  const pending: [string, Spot][] = []
  const refer: Refer = (target, at, depth) => {
    const identity = identityOf(target)
    if (uses.get(identity)?.count === 1 && depth < DEEPEST_INLINE) {
      origins.set(at, target)
      return copy(target, at, depth + 1, refer)
    }
    if (!pointers.has(identity)) {
      const label = (fromPointer(target.pointer).at(-1) ?? baseName(target.tree.path)).replace(/[^\w.-]/g, '_')
      const name = firstFreeName([label], (free) => !origins.has(`/definitions/${free}`))
      pointers.set(identity, `/definitions/${name}`)
      origins.set(`/definitions/${name}`, target)
      pending.push([name, target])
    }
    return { $ref: `#${pointers.get(identity)}` }
  }
  const value = copy(root, '', 0, refer)
  const definitions: [string, Json][] = []
  for (const [name, spot] of pending) definitions.push([name, copy(spot, `/definitions/${name}`, 0, refer)])
  const shared = isJsonObject(value) && pending.length > 0 && { ...value, definitions: Object.fromEntries(definitions) }
  return { value: shared || value, origins, gaps: [...gaps] }
}

/** Avro has no `$ref`: a type is defined where it is first used, and named from then on. */
export function bundleAvro(root: Spot, references: References): Bundle {
  const origins = new Map([['', root]])
  const gaps: string[] = []
  const fullNames = new Map<string, string>()
  let budget = LIMITS.fields * 10
  const copy = (written: Spot, at: string, namespace: string, depth: number): Json => {
    if (depth > LIMITS.nesting || (budget -= 1) < 0) {
      const message = 'This payload has no end, or is too large, once its references are followed.'
      if (!gaps.includes('#')) gaps.push('#')
      budget = 0
      return references.report(root, { rule: 'asyncapi/reference', severity: 'error', message }) ?? null
    }
    const spot = references.follow(written)
    if (!spot) gaps.push(referenceIn(written.value) ?? '')
    if (typeof spot?.value !== 'object') return spot?.value ?? null
    const known = fullNames.get(identityOf(spot))
    if (known) return known
    if (spot !== written) origins.set(at, spot)

    let inner = namespace
    const { type, name, namespace: stated = namespace } = isJsonObject(spot.value) ? spot.value : ({} as JsonObject)
    if (typeof name === 'string' && ['record', 'error', 'enum', 'fixed'].includes(type as string)) {
      const fullName = name.includes('.') || !stated ? name : `${stated as string}.${name}`
      fullNames.set(identityOf(spot), fullName)
      inner = outerName(fullName)
    }
    return mapMembers(spot, at, (member, to, key) =>
      key === 'default' ? member.value : copy(member, to, inner, depth + 1),
    )
  }
  return { value: copy(root, '', '', 0), origins, gaps }
}

/** Its references are its own affair, but an author may have spelled them from the root of the file. */
export function bundleJsonStructure(root: Spot): Bundle {
  const text = JSON.stringify(root.value, (key, member: unknown) =>
    ['$ref', '$root', '$extends'].includes(key) && typeof member === 'string' && member.startsWith(`#${root.pointer}/`)
      ? `#${member.slice(root.pointer.length + 1)}`
      : member,
  )
  return { value: JSON.parse(text) as Json, origins: new Map([['', root]]), gaps: [] }
}
