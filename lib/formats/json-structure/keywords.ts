import type { Keyword } from '../format'
import { keywordsAt, type KeywordRow } from '../keyword-rows'

const SITE = 'https://json-structure.github.io'
const CORE = `${SITE}/core/draft-vasters-json-structure-core.html#`
const VALIDATION = `${SITE}/validation/draft-vasters-json-structure-validation.html#`

function rows(sectionOf: (name: string) => string, summaries: Record<string, string>): KeywordRow[] {
  return Object.entries(summaries).map(([name, summary]) => [name, sectionOf(name), summary])
}

const CORE_KEYS: KeywordRow[] = [
  ['name', 'document-structure', 'The name of the type: letters, digits and "_".'],
  ['tags', 'documentation-keywords', 'Metadata: tags such as PII, which protect the field.'],
  ...rows((name) => `${name.replace('$', '').toLowerCase()}-keyword`, {
    $schema: 'The meta-schema: core, extended (with "$uses") or validation (with every extension).',
    $id: 'A URI that no other schema has.',
    $root: 'Points to the root type under "definitions", in place of "type".',
    $ref: 'Points to a type under "definitions". It goes inside "type".',
    $extends: 'The base types whose properties this type inherits.',
    $offers: 'Optional add-ins, which a payload turns on with "$uses".',
    $uses: 'The extensions that this schema uses, such as JSONStructureUnits.',
    definitions: 'Reusable types, which may be grouped in namespaces.',
    type: 'A type, a reference, or a union of them in which the first match decides.',
    properties: 'The properties of an object or the elements of a tuple.',
    required: 'The properties that are always present, or several such lists of which exactly one is.',
    items: 'The type of the items of an array or a set.',
    values: 'The type of the values of a map.',
    const: 'The only value that is allowed.',
    enum: 'The values that are allowed. Old readers refuse a new one.',
    additionalProperties: 'Whether other properties are allowed, or their type.',
    choices: 'The options of a choice, by name.',
    selector: 'The property that names the option of an inline choice.',
    tuple: 'The order of the elements of a tuple.',
    abstract: 'With true, the type can only be extended.',
    maxLength: 'The most characters that the string has.',
    precision: 'The number of significant digits.',
    scale: 'The number of digits after the point.',
    contentEncoding: 'How a binary value is written. The default is base64.',
    contentCompression: 'How a binary value is compressed.',
    contentMediaType: 'The media type of a binary value.',
    description: 'What it means. The catalog shows and searches this text.',
    examples: 'Sample values. evseal uses them in examples and witnesses.',
  }),
]

const VALIDATION_KEYS: KeywordRow[] = [
  ...rows((name) => name, {
    minimum: 'The number is at least this. Write it as a string for int64 and decimal.',
    maximum: 'The number is at most this. Write it as a string for int64 and decimal.',
    exclusiveMinimum: 'The number is more than this.',
    exclusiveMaximum: 'The number is less than this.',
    multipleOf: 'The number is a multiple of this.',
    minLength: 'The fewest characters that the string has.',
    pattern: 'A regular expression that the whole string matches.',
    format: 'What the string stands for, such as email or ipv4.',
    minItems: 'The fewest items that the array has.',
    maxItems: 'The most items that the array has.',
    uniqueItems: 'With true, no two items are equal.',
    contains: 'At least one item matches this schema.',
    minContains: 'The fewest items that match "contains".',
    maxContains: 'The most items that match "contains".',
    dependentRequired: 'For each property name, the others that come with it.',
    has: 'At least one value of the object or map matches this schema.',
    default: 'What a missing value means. Changing it changes the meaning of old events.',
  }),
  ...[
    ['minProperties', 'minEntries', 'The fewest members that it has.'],
    ['maxProperties', 'maxEntries', 'The most members that it has.'],
    ['patternProperties', 'patternKeys', 'The types of the members whose names match these patterns.'],
    ['propertyNames', 'keyNames', 'The schema that the name of every member matches.'],
  ].flatMap(([ofObject = '', ofMap = '', summary]): KeywordRow[] => [
    [ofObject, `${ofObject}-and-${ofMap}`, `For an object. ${summary}`],
    [ofMap, `${ofObject}-and-${ofMap}`, `For a map. ${summary}`],
  ]),
]

const EXTENSION_KEYS: KeywordRow[] = [
  ...rows(() => 'alternate-names', {
    altnames: 'Other names of a property. The one under "json" is its name on the wire.',
    altenums: 'Other spellings of the values of "enum". Those under "json" go on the wire.',
    descriptions: 'The description in other languages, under keys such as "lang:de".',
  }),
  ...rows(() => 'units', {
    unit: 'The unit of a number, such as m/s. Changing it changes the meaning of old events.',
    currency: 'The currency of an amount, such as EUR.',
    symbol: 'How the unit or currency is shown.',
    symbols: 'How the unit or currency is shown, by language.',
  }),
  ...rows(() => 'import', {
    $import: 'Copies the root type and the definitions of another document into this namespace.',
    $importdefs: 'Copies only the definitions of another document into this namespace.',
  }),
  ...rows(() => 'conditional-composition', {
    allOf: 'The value matches all of these schemas.',
    anyOf: 'The value matches at least one of these schemas.',
    oneOf: 'The value matches exactly one of these schemas.',
    not: 'The value does not match this schema.',
    if: 'Decides whether "then" or "else" applies.',
    then: 'Applies when the value matches "if".',
    else: 'Applies when the value does not match "if".',
  }),
]

const INTEGERS = [8, 16, 32, 64, 128].flatMap((bits) => {
  const form = `of ${bits} bits${bits > 32 ? ', written as a string' : ''}.`
  return [
    [`int${bits}`, `A signed integer ${form}`],
    [`uint${bits}`, `An unsigned integer ${form}`],
  ]
})

const TYPES = rows((name) => name, {
  string: 'Text.',
  number: 'Any number.',
  integer: 'The same as int32.',
  boolean: 'True or false.',
  null: 'No value. In a union, it makes a field nullable.',
  ...Object.fromEntries(INTEGERS),
  float8: 'A floating-point number of 8 bits.',
  float: 'A floating-point number of 32 bits.',
  double: 'A floating-point number of 64 bits.',
  decimal: 'An exact number, written as a string.',
  date: 'A day, such as 2026-03-14.',
  datetime: 'A moment with its offset, such as 2026-03-14T09:30:00Z.',
  time: 'A time of day, such as 09:30:00Z.',
  duration: 'A length of time, such as PT5M.',
  uuid: 'A UUID, with its hyphens.',
  uri: 'A URI.',
  jsonpointer: 'A JSON Pointer.',
  binary: 'Bytes, written as a string.',
  object: 'Named properties.',
  array: 'A list of items.',
  set: 'A list in which no two items are equal.',
  map: 'Values of one type under any names.',
  tuple: 'Named elements, written as an array in a fixed order.',
  choice: 'One of several named options.',
  any: 'Any value.',
})

export const keywords: Keyword[] = [
  ...keywordsAt('key', CORE, CORE_KEYS),
  ...keywordsAt('key', VALIDATION, VALIDATION_KEYS),
  ...keywordsAt('key', `${SITE}/`, EXTENSION_KEYS),
  ...keywordsAt('value', CORE, TYPES),
]
