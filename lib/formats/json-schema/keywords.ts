import type { Keyword } from '../format'
import { keywordsAt, type KeywordRow } from '../keyword-rows'

const CORE = 'https://json-schema.org/draft/2020-12/json-schema-core#'
const VALIDATION = 'https://json-schema.org/draft/2020-12/json-schema-validation#'
const DRAFT_7 = 'https://json-schema.org/draft-07/json-schema-validation#rfc.section.'

/** For keywords whose section is named after them. */
function named(summaries: Record<string, string>): KeywordRow[] {
  return Object.entries(summaries).map(([name, summary]) => [name, `name-${name.toLowerCase()}`, summary])
}

const CORE_KEYS: KeywordRow[] = [
  ['$schema', 'section-8.1.1', 'The draft that the schema is written in. Without it, evseal reads draft-07.'],
  ['$id', 'section-8.2.1', 'The URI of this schema, to which its references are relative.'],
  ['$anchor', 'section-8.2.2', 'A name by which "$ref" can find this subschema, as "#name".'],
  ['$dynamicAnchor', 'section-8.2.2', 'An anchor that a schema which extends this one can take over.'],
  ['$ref', 'section-8.2.3.1', 'Applies another schema. Up to draft-07, the keywords beside it are ignored.'],
  ['$dynamicRef', 'section-8.2.3.2', 'Applies the outermost schema that has this dynamic anchor.'],
  ['$defs', 'section-8.2.4', 'Subschemas for "$ref" to point to.'],
  ['$comment', 'section-8.3', 'A note for those who maintain the schema.'],
  ['unit', 'section-6.5', 'Metadata: the unit of a number. evseal reports a change to it.'],
  ['confluent:tags', 'section-6.5', 'Metadata: tags such as PII, which protect the field.'],
  ...named({
    allOf: 'The value matches all of these schemas.',
    anyOf: 'The value matches at least one of these schemas.',
    oneOf: 'The value matches exactly one of these schemas. Give each a required property with its own "const".',
    not: 'The value does not match this schema.',
    if: 'Decides whether "then" or "else" applies.',
    then: 'Applies when the value matches "if".',
    else: 'Applies when the value does not match "if".',
    dependentSchemas: 'For each property name, a schema that applies when the object has that property.',
    prefixItems: 'The schemas of the first items of an array, by position.',
    items: 'The schema of the items of an array, after any "prefixItems".',
    contains: 'At least one item matches this schema.',
    properties: 'The schema of each named property. A property is optional unless "required" lists it.',
    patternProperties: 'The schemas of the properties whose names match these patterns.',
    additionalProperties: 'The schema of all other properties. With false, an old reader refuses every new field.',
    propertyNames: 'The schema that every property name matches.',
    unevaluatedItems: 'The schema of the items that no other keyword, in any subschema, has described.',
    unevaluatedProperties: 'Like "additionalProperties", but it also sees the properties of "allOf" and "$ref".',
  }),
]

const VALIDATION_KEYS: KeywordRow[] = [
  ['title', 'section-9.1', 'A short name. On the elements of a tuple, it lets evseal see them swap.'],
  ['description', 'section-9.1', 'What it means. The catalog shows and searches this text.'],
  ['readOnly', 'section-9.4', 'Only the owner of the data sets this value.'],
  ['writeOnly', 'section-9.4', 'The owner of the data never sends this value back.'],
  ['format', 'section-7', 'What a string stands for, such as date-time or uuid. It is not checked.'],
  ...named({
    type: 'The kind of value, or a list of kinds. Add "null" to make a field nullable.',
    enum: 'The values that are allowed. Old readers refuse a new one.',
    const: 'The only value that is allowed.',
    multipleOf: 'The number is a multiple of this, in exact decimals.',
    maximum: 'The number is at most this.',
    exclusiveMaximum: 'The number is less than this.',
    minimum: 'The number is at least this.',
    exclusiveMinimum: 'The number is more than this.',
    maxLength: 'The most characters that the string has.',
    minLength: 'The fewest characters that the string has.',
    pattern: 'A regular expression that is found in the string. Anchor it with ^ and $ to cover all of it.',
    maxItems: 'The most items that the array has.',
    minItems: 'The fewest items that the array has.',
    uniqueItems: 'With true, no two items are equal.',
    maxContains: 'The most items that match "contains".',
    minContains: 'The fewest items that match "contains".',
    maxProperties: 'The most properties that the object has.',
    minProperties: 'The fewest properties that the object has.',
    required: 'The properties that are always present. A default does not excuse one.',
    dependentRequired: 'For each property name, the others that come with it.',
    contentEncoding: 'How bytes are written in the string, such as base64.',
    contentMediaType: 'The media type of what the string holds.',
    default: 'What a missing value means. Changing it changes the meaning of old events.',
    deprecated: 'With true, the field is on its way out.',
    examples: 'Sample values. evseal uses them in examples and witnesses.',
  }),
]

const EARLIER_KEYS: KeywordRow[] = [
  ['definitions', '9', 'Subschemas for "$ref" to point to. Later drafts call it "$defs".'],
  ['additionalItems', '6.4.2', 'Up to 2019-09, the schema of the items after those that "items" lists.'],
  ['dependencies', '6.5.7', 'For each property name, the properties or the schema that come with it.'],
]

const TYPES = Object.entries({
  string: 'Text.',
  number: 'Any number.',
  integer: 'A number with no fraction.',
  boolean: 'True or false.',
  object: 'Named properties.',
  array: 'A list of items.',
  null: 'No value. In a list of types, it makes a field nullable.',
}).map(([name, summary]): KeywordRow => [name, 'name-type', summary])

const FORMATS: KeywordRow[] = [
  ['date-time', 'section-7.3.1', 'A moment with its offset, such as 2026-03-14T09:30:00Z.'],
  ['date', 'section-7.3.1', 'A day, such as 2026-03-14.'],
  ['time', 'section-7.3.1', 'A time of day with its offset, such as 09:30:00Z.'],
  ['duration', 'section-7.3.1', 'A length of time, such as PT5M.'],
  ['email', 'section-7.3.2', 'An email address.'],
  ['hostname', 'section-7.3.3', 'The name of a host.'],
  ['ipv4', 'section-7.3.4', 'An IPv4 address.'],
  ['ipv6', 'section-7.3.4', 'An IPv6 address.'],
  ['uri', 'section-7.3.5', 'An absolute URI.'],
  ['uuid', 'section-7.3.5', 'A UUID, with its hyphens.'],
]

export const keywords: Keyword[] = [
  ...keywordsAt('key', CORE, CORE_KEYS),
  ...keywordsAt('key', VALIDATION, VALIDATION_KEYS),
  ...keywordsAt('key', DRAFT_7, EARLIER_KEYS),
  ...keywordsAt('value', VALIDATION, [...TYPES, ...FORMATS]),
]
