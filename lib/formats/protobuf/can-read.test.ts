import { describe, expect, test } from 'vitest'
import { compareSchemas } from '../compare'
import { applyEdits } from '../text-lines'

const IMPORTS = ['timestamp', 'duration', 'wrappers'].map((name) => `import "google/protobuf/${name}.proto";`).join(' ')
const file = (body, rest = '', syntax = 'proto3') =>
  `syntax = "${syntax}"; ${IMPORTS}\nmessage Order {\n  ${body}\n}\n${rest}`
const proto2 = (body, rest = '') => file(body, rest, 'proto2')
const withStatus = (values) => file('Status status = 1;', `enum Status { ${values} }`)
const compare = (old, next, more = {}) => compareSchemas({ format: 'protobuf', old, new: next, ...more })
const errorsOf = ({ findings }) =>
  findings.filter(({ severity }) => severity === 'error').map(({ rule, witness }) => ({ rule, ...witness }))

describe('breaks', () => {
  test.each([
    ['another wire type', file('int32 count = 1;'), file('string count = 1;'), { value: { count: 2 } }],
    ['another encoding', file('int32 count = 1;'), file('sint32 count = 1;'), { value: { count: 2 } }],
    ['bytes as a string', file('bytes blob = 1;'), file('string blob = 1;'), { value: { blob: '/w==' } }],
    ['a new number', file('string id = 1;'), file('string id = 2;'), { value: { id: 'A-1' }, read: {} }],
    ['no longer repeated', file('repeated int32 n = 1;'), file('int32 n = 1;'), { value: { n: [1, 1] } }],
    [
      "a map's values",
      file('map<string, int32> m = 1;'),
      file('map<string, string> m = 1;'),
      { value: { m: { 'A-1': 1 } } },
    ],
    [
      'a wrapper',
      file('google.protobuf.Int32Value n = 1;'),
      file('google.protobuf.StringValue n = 1;'),
      { value: { n: 1 } },
    ],
    [
      'two fields into a oneof',
      file('optional bool a = 1; optional bool b = 2;'),
      file('oneof o { bool a = 1; bool b = 2; }'),
      { value: { a: true, b: true } },
    ],
    [
      'a new required field',
      proto2('required string id = 1;'),
      proto2('required string id = 1; required bool b = 2;'),
      { value: { id: 'A-1' } },
    ],
    [
      'a default',
      proto2('optional int32 n = 1 [default = 5];'),
      proto2('optional int32 n = 1;'),
      { value: {}, read: { n: 0 } },
    ],
    [
      'a renumbered value',
      withStatus('NONE = 0; PAID = 1;'),
      withStatus('NONE = 0; PAID = 2;'),
      { value: { status: 'PAID' }, read: { status: 1 } },
    ],
    [
      'a message put first',
      file('string id = 1;'),
      file('string id = 1;').replace('\n', '\nmessage First {}\n'),
      { value: { id: 'A-1' } },
    ],
    [
      'a nested change',
      file('A a = 1;', 'message A { bool b = 1; }'),
      file('B a = 1;', 'message B { float b = 1; }'),
      { value: { a: { b: true } } },
    ],
  ])('%s', (_, old, next, witness) => {
    const result = compare(old, next)
    expect(result.verdict).toBe('incompatible')
    expect(errorsOf(result)).toEqual([{ rule: 'evolution/compatible', ...witness }])
  })

  test('one inside an import is shown on the field that leads to it', () => {
    const schema = 'syntax = "proto3";\nimport "money.proto";\nmessage Order {\n  shop.Money total = 1;\n}'
    const money = (type) => ({
      'money.proto': `syntax = "proto3"; package shop;\nmessage Money { ${type} units = 1; }`,
    })
    const { findings } = compare(schema, schema, { oldReferences: money('int64'), newReferences: money('double') })
    expect(findings).toMatchObject([{ field: 'total.units', line: 4, column: 3, endColumn: 24 }])
    expect(findings[0].message).toMatch(/See money.proto, line 2.$/)
  })
})

describe('changes that decode and still do harm', () => {
  test.each([
    ['narrowing', file('int64 n = 1;'), file('int32 n = 1;'), { n: '3000000000' }, { n: -1294967296 }],
    ['a lost sign', file('int32 n = 1;'), file('uint32 n = 1;'), { n: -1 }, { n: 4294967295 }],
    ['narrowing a zigzag', file('sint64 n = 1;'), file('sint32 n = 1;'), { n: '3000000000' }, { n: 852516352 }],
    [
      'swapped fields',
      file('string city = 1; string email = 2;'),
      file('string city = 2; string email = 1;'),
      { city: 'Berlin' },
      { email: 'Berlin' },
    ],
    ['a number used again', file('bool gift = 1;'), file('int32 rank = 1;'), { gift: true }, { rank: 1 }],
    [
      'a rename with a new number',
      file('string email = 1;'),
      file('string email_address = 2;'),
      { email: 'ada@example.com' },
      {},
    ],
    [
      'swapped values',
      withStatus('N = 0; A = 1; B = 2;'),
      withStatus('N = 0; A = 2; B = 1;'),
      { status: 'A' },
      { status: 'B' },
    ],
    [
      'a duration as a time',
      file('google.protobuf.Duration t = 1;'),
      file('google.protobuf.Timestamp t = 1;'),
      { t: '90.500s' },
      { t: '1970-01-01T00:01:30.500Z' },
    ],
    [
      'a time as a duration',
      file('google.protobuf.Timestamp t = 1;'),
      file('google.protobuf.Duration t = 1;'),
      { t: '2026-03-14T09:30:00.250Z' },
      { t: '1773480600.250s' },
    ],
    ['a unit', file('float h = 1 [(unit) = "m"];'), file('float h = 1 [(unit) = "ft"];'), { h: 1.5 }, { h: '1.5 ft' }],
  ])('%s', (_, old, next, value, read) => {
    const result = compare(old, next)
    expect(result).toMatchObject({ verdict: 'compatible', safe: false })
    expect(errorsOf(result)[0]).toEqual({ rule: 'evolution/meaning', value, read })
  })
})

test.each([
  ['widening', file('uint32 n = 1;'), file('int64 n = 1;')],
  ['a string made repeated', file('string s = 1;'), file('repeated string s = 1;')],
  ['a message as bytes', file('Order o = 1;'), file('bytes o = 1;')],
  [
    'a map as its entries',
    file('map<int32, bool> m = 1;'),
    file('repeated E m = 1;', 'message E { int32 key = 1; bool value = 2; }'),
  ],
  ['a new type under a new number', file('int32 id = 1;'), file('reserved 1; string id = 2;')],
  ['proto3 as an edition', file('int32 n = 1;'), 'edition = "2023"; message Order { int32 n = 1; }'],
  [
    'a group as a delimited message',
    proto2('optional group G = 1 {}'),
    'edition = "2023"; message Order { G g = 1 [features.message_encoding = DELIMITED]; message G {} }',
  ],
])('%s is safe', (_, old, next) =>
  expect(compare(old, next)).toEqual({ verdict: 'compatible', safe: true, findings: [] }),
)

test('a new field with a message of its own is safe in both directions', () => {
  const next = file('string id = 1; Address to = 2;', 'message Address { string city = 1; }')
  expect(compare(file('string id = 1;'), next, { level: 'FULL' })).toEqual({
    verdict: 'compatible',
    safe: true,
    findings: [],
  })
})

test('a deletion is one warning, whose quick fix reserves the number', () => {
  const [old, next] = [file('string id = 1; int32 fax = 2;'), file('string id = 1;')]
  const { safe, findings } = compare(old, next, { level: 'FULL' })
  expect({ safe, findings }).toMatchObject({ safe: true, findings: [{ severity: 'warning', field: 'fax', line: 2 }] })
  expect(applyEdits(next, findings[0].quickFixes[0].edits)).toBe(
    file('reserved 2;\n  reserved "fax";\n  string id = 1;'),
  )
})

test('types that pair off in too many ways are undecided', () => {
  // Two rings of messages, whose lengths share no factor, meet in every pair.
  const ring = (length) =>
    Array.from({ length }, (_, n) => `message M${n} { M${(n + 1) % length} next = 1; }`).join('\n')
  const result = compare(`syntax = "proto3"; ${ring(1001)}`, `syntax = "proto3"; ${ring(1000)}`)
  expect(result).toMatchObject({ verdict: 'unknown', findings: [{ rule: 'evolution/undecided' }] })
})

describe('a new name on the same number', () => {
  const parties = 'message Customer { string email = 1; } message Store { string city = 1; }'
  const google = (path, type) => `${file(`google.${type} value = 1;`)} import "google/${path}.proto";`

  test.each([
    [file('int64 wait_ms = 1;'), file('int64 wait_seconds = 1;'), { wait_seconds: '"1" seconds' }],
    [file('Customer party = 1;', parties), file('Store party = 1;', parties), { party: { city: 'ada@example.com' } }],
    [google('type/date', 'type.Date'), google('type/latlng', 'protobuf.Int32Value'), { value: 2026 }],
  ])('is harm where it means something else %#', (old, next, read) => {
    expect(errorsOf(compare(old, next))).toMatchObject([{ rule: 'evolution/meaning', read }])
  })

  test.each([
    [file('int64 wait_ms = 1;'), file('int64 wait_millis = 1;')],
    [file('A party = 1;', 'message A { string mail = 1; }'), file('B party = 1;', 'message B { string email = 1; }')],
    [file('Status status = 1; enum Status { NEW = 0; CANCELED = 1; }'), withStatus('NEW = 0; CANCELLED = 1;')],
  ])('is otherwise safe %#', (old, next) => expect(compare(old, next).safe).toBe(true))

  test.each([
    ['rpc/status', 'rpc.Status'],
    ['type/datetime', 'type.DateTime'],
    ['type/interval', 'type.Interval'],
    ['type/month', 'type.Month'],
    ['type/phone_number', 'type.PhoneNumber'],
    ['type/postal_address', 'type.PostalAddress'],
  ])('google/%s is built in', (path, type) => {
    expect(compare(file(''), google(path, type))).toEqual({ verdict: 'compatible', safe: true, findings: [] })
  })
})

test("a map's narrowed key is named as that, and keeps its value in what is read", () => {
  const [finding] = compare(file('map<int64, bool> seen = 1;'), file('map<int32, bool> seen = 1;')).findings
  expect(finding.message).toContain('writes the keys of "seen" as int64')
  expect(finding.witness).toEqual({ value: { seen: { 3000000000: true } }, read: { seen: { '-1294967296': true } } })
})
