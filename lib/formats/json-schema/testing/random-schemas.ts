// Small alphabets of names and values, so that random schemas overlap and random payloads fit them.
import fc from 'fast-check'

const name = fc.constantFrom('a', 'b', 'c', 'xa')
const count = fc.integer({ min: 0, max: 3 })
const bound = fc.constantFrom(-1, 0, 0.5, 1, 2, 3)
const type = fc.constantFrom('string', 'integer', 'number', 'boolean', 'null', 'object', 'array')
const scalar = fc.constantFrom(
  null,
  true,
  false,
  -1,
  0,
  0.5,
  1,
  1.5,
  2,
  3,
  4,
  6,
  '',
  'a',
  'b',
  'ab',
  'xa',
  'aaa',
  'x1y2',
)
const plain = (arbitrary) => arbitrary.map((value) => JSON.parse(JSON.stringify(value)))
const some = (item, maxLength, minLength = 0) =>
  fc.uniqueArray(item, { minLength, maxLength, selector: JSON.stringify })

export const payloads = plain(
  fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 2 },
      scalar,
      fc.array(tie('value'), { maxLength: 3 }),
      fc.dictionary(fc.oneof(name, fc.constant('z')), tie('value'), { maxKeys: 3 }),
    ),
  })).value,
)

function keywords(inner, member) {
  const one = (keyword, value) => fc.record({ [keyword]: value })
  const leaves = [
    one('type', type),
    one('type', some(type, 3, 1)),
    one('enum', some(fc.oneof(scalar, payloads), 3, 1)),
    one('const', scalar),
    ...['minimum', 'maximum', 'exclusiveMinimum', 'exclusiveMaximum'].map((keyword) => one(keyword, bound)),
    one('multipleOf', fc.constantFrom(0.5, 1, 2, 3)),
    ...['minLength', 'maxLength', 'minItems', 'maxItems', 'minProperties', 'maxProperties'].map((keyword) =>
      one(keyword, count),
    ),
    one('pattern', fc.constantFrom('^a', 'a$', '^a*$', '^[a-c]+$', '\\d', '^(?!a)', '^.{2}$')),
    one('uniqueItems', fc.constant(true)),
    one('required', some(name, 2, 1)),
    one('dependentRequired', fc.dictionary(name, some(name, 1, 1), { maxKeys: 1 })),
    one('additionalProperties', fc.constant(false)),
  ]
  if (!inner) return fc.oneof(...leaves)
  const properties = fc.dictionary(name, member, { minKeys: 1, maxKeys: 3 })
  const branches = fc.array(inner, { minLength: 1, maxLength: 3 })
  const nested = [
    one('properties', properties),
    fc.record({ type: fc.constant('object'), properties, required: some(name, 2) }),
    fc.record({ type: fc.constant('array'), items: member }),
    one('patternProperties', fc.dictionary(fc.constantFrom('^x', 'a$'), member, { maxKeys: 2 })),
    ...['additionalProperties', 'items', 'propertyNames'].map((keyword) => one(keyword, member)),
    one('prefixItems', fc.array(member, { minLength: 1, maxLength: 2 })),
    fc.record({ contains: member, minContains: count, maxContains: count }, { requiredKeys: ['contains'] }),
    ...['allOf', 'anyOf', 'oneOf'].map((keyword) => one(keyword, branches)),
    one('not', inner),
    fc.record({ if: inner, then: inner, else: inner }, { requiredKeys: ['if', 'then'] }),
    one('dependentSchemas', fc.dictionary(name, inner, { maxKeys: 1 })),
  ]
  return fc.oneof(fc.oneof(...leaves), fc.oneof(...nested), fc.oneof(...nested))
}

function schemasOfDepth(depth) {
  const inner = depth > 0 ? schemasOfDepth(depth - 1) : undefined
  const member = inner && fc.oneof({ arbitrary: inner, weight: 12 }, fc.boolean(), fc.constant({ $ref: '#' }))
  return fc.array(keywords(inner, member), { minLength: 1, maxLength: 3 }).map((parts) => Object.assign({}, ...parts))
}

/** In draft 2020-12. */
export const schemas = plain(schemasOfDepth(2))

const SINGLE = ['additionalProperties', 'items', 'propertyNames', 'contains', 'not', 'if', 'then', 'else']
const SEVERAL = ['properties', 'patternProperties', 'dependentSchemas', 'prefixItems', 'allOf', 'anyOf', 'oneOf']

/** Every subschema that is an object, starting with the schema itself. */
export function subschemasOf(schema) {
  if (typeof schema !== 'object') return []
  const inner = [
    ...SINGLE.map((keyword) => schema[keyword]),
    ...SEVERAL.flatMap((keyword) => Object.values(schema[keyword] ?? {})),
  ]
  return [schema, ...inner.flatMap(subschemasOf)]
}

/** A schema, and the same with a keyword dropped from, or set on, one of its subschemas. */
export const edits = fc
  .tuple(schemas, fc.nat(), fc.nat(), fc.option(plain(schemasOfDepth(0)), { freq: 2 }))
  .map(([old, place, keyword, added]) => {
    const next = structuredClone(old)
    const targets = subschemasOf(next)
    const target = targets[place % targets.length]
    if (added) Object.assign(target, added)
    else Reflect.deleteProperty(target, Object.keys(target)[keyword % Object.keys(target).length])
    return [old, next]
  })
