import { fromJson } from '@bufbuild/protobuf'
import { describe, expect, test } from 'vitest'
import { inspectSchema } from '../inspect'
import { protobuf } from './protobuf'
import { bufCompile } from './testing/buf-oracle'

const inspect = (text, references?) => inspectSchema({ format: 'protobuf', text, references })
const proto3 = (body) => `syntax = "proto3";\nmessage M {\n${body}\n}`
const proto2 = (body) => proto3(body).replace('proto3', 'proto2')

describe('validity', () => {
  test.each([
    [proto3('int32 a = 1\nint32 b = 2;'), /";" is missing/],
    [proto3('string a = 1 [json_name = "a];'), /no closing quote/],
    [proto3('/* a'), /never closed/],
    [proto3('strng a = 1;'), /"strng" is not defined.*Write "string"/],
    [proto3('int32 a = 0;'), /from 1 to/],
    [proto3('int32 a = 19000;'), /belong to Protobuf/],
    [proto3('int32 a = 1; int32 b = 0x1;'), /number 1 already/],
    [proto3('int32 a = 1; int32 a = 2;'), /two fields/],
    [proto3('int32 a_b = 1; int32 aB = 2;'), /in JSON/],
    [proto3('reserved 9, 1 to 3; int32 a = 2;'), /2 is reserved/],
    [proto3('reserved "a"; int32 a = 2;'), /"a" is reserved/],
    [proto3('reserved 1 to 3, 3;'), /overlaps/],
    [proto3('required int32 a = 1;'), /Only a proto2/],
    [proto3('int32 a = 1 [default = 1];'), /no default/],
    [proto3('map<float, M> a = 1;'), /keys of a map/],
    [proto3('repeated map<string, M> a = 1;'), /no label/],
    [proto3('oneof o { repeated M a = 1; }'), /no label/],
    [proto3('oneof o {}'), /at least one/],
    [proto3('enum E { A = 1; }'), /must be 0/],
    [proto3('enum E { A = 0; B = 0; }'), /allow_alias/],
    [proto3('enum E { A = 0; } enum F { A = 0; }'), /taken already/],
    [proto3('message N {} message N {}'), /defined twice/],
    [proto2('int32 a = 1;'), /starts with "optional"/],
    [proto2('optional uint32 a = 1 [default = -1];'), /not a valid uint32/],
    [proto2('optional string a = 1 [packed = true];'), /packed/],
    [proto2('extend M { optional int32 a = 1; }'), /not set aside/],
  ])('%j, which buf refuses too', (text, message) => {
    const { findings } = inspect(text)
    expect(findings).toMatchObject([{ rule: 'schema/valid', severity: 'error', line: 3 }])
    expect(`${findings[0].message} ${findings[0].fix}`).toMatch(message)
    expect(bufCompile({ 'a.proto': text })).toBeUndefined()
  })

  test('a missing import is an error only when a field needs it', () => {
    const importing = (body) => inspect(`${proto3(body)}\nimport "other.proto";`).findings
    expect(importing('int32 a = 1 [(other.rule).min = 1];')).toMatchObject([{ severity: 'warning', line: 5 }])
    expect(importing('Other a = 1;')).toMatchObject([{ severity: 'error', line: 5 }, { line: 3 }])
  })

  test('only public imports are passed on, and imports may not form a circle', () => {
    const text = `${proto3('B b = 1;')} import "a.proto";`
    expect(inspect(text, { 'a.proto': 'import public "b.proto";', 'b.proto': 'message B {}' }).findings).toEqual([])
    expect(inspect(text, { 'a.proto': 'import "b.proto";', 'b.proto': 'message B {}' }).findings[0].fix).toBe(
      'Import "b.proto".',
    )
    expect(inspect(text, { 'a.proto': 'import "a.proto"; message B {}' }).findings[0].message).toMatch(
      /^In a.proto, line 1: .* circle/,
    )
  })

  test.each(['message M {', 'option (a) = { b ', 'option (a) = { b: ['])(
    '%j, nested 100,000 times, is refused',
    (open) => {
      expect(inspect(open + open.replace('option (a) = ', '').repeat(100_000)).findings[0].message).toMatch(
        /Nesting is limited/,
      )
    },
  )
})

const ORDER = `\uFEFFsyntax = "proto3";
package shop.v1;
import "google/protobuf/descriptor.proto";
import "google/protobuf/struct.proto";
import "google/protobuf/timestamp.proto";
import "google/protobuf/wrappers.proto";
extend google.protobuf.FieldOptions { string unit = 50000; }

message Buyer { string email = 1; }

// Not about the order.

/**
 * A confirmed
 * basket.
 */
message Order {
  string order_id = 1; // The key.
  google.protobuf.Timestamp placed_at = 2;
  // Gross.
  optional double weight = 3 [(unit) = "k" 'g', deprecated = true];
  map<int32, .shop.v1.Buyer> buyers = 4;
  oneof payment { bytes card = 5; uint64 voucher = 6; }
  repeated Status history = 7;
  google.protobuf.Int64Value total = 8;
  google.protobuf.Struct extra = 9;
  Order constructor = 10;
  enum Status { STATUS_UNSPECIFIED = 0; STATUS_PAID = 1; }
}`

test('fields are those of the first message that no other holds', () => {
  const order = inspect(ORDER)
  expect(order.findings).toEqual([])
  expect(order.description).toBe('A confirmed basket.')
  expect(order.fields).toMatchObject([
    { path: 'order_id', type: 'string', number: 1, description: 'The key.' },
    { path: 'placed_at', type: 'Timestamp', description: undefined },
    { path: 'weight', unit: 'kg', nullable: true, deprecated: true, description: 'Gross.' },
    { path: 'buyers', type: 'map<int32, Buyer>' },
    { path: 'buyers.email', depth: 1, pointer: '/messages/Buyer/fields/email' },
    { path: 'card' },
    { path: 'voucher' },
    { path: 'history', type: 'array<Status>', symbols: ['STATUS_UNSPECIFIED', 'STATUS_PAID'] },
    { path: 'total', nullable: true },
    { path: 'extra' },
    { path: 'constructor', type: 'Order' },
  ])
  expect(order.locate(['/messages/Order/fields/card'])).toEqual([{ line: 23, column: 19, endLine: 23, endColumn: 34 }])
})

test.each([
  '(confluent.field_meta).tags = "PII", (confluent.field_meta).tags = "Secret"',
  '(confluent.field_meta) = { tags: ["PII", "Secret"] }',
  '(.confluent.field_meta) = { tags: "PII" tags: "Secret" params { key: "a", value: "b" } }',
])('tags are read from %s', (options) => {
  expect(inspect(`${proto3(`string a = 1 [${options}];`)} import "confluent/meta.proto";`).fields[0].tags).toEqual([
    'pii',
    'secret',
  ])
})

test('the validator agrees with protobuf-es', () => {
  const order = inspect(ORDER)
  const type = bufCompile({ 'order.proto': ORDER }).getMessage('shop.v1.Order')
  const accepts = (payload) => {
    try {
      return Boolean(fromJson(type, payload))
    } catch {
      return false
    }
  }
  const values = [
    null,
    true,
    1,
    -1,
    1.5,
    2 ** 31,
    '1',
    'NaN',
    'a!',
    'AQ==',
    'STATUS_PAID',
    '18446744073709551616',
    '2026-03-14T09:30:00Z',
  ]
  const shapes = values.flatMap((value) => [value, [value], { 1: { email: value } }, { a: value }])
  const keys = [
    'orderId',
    'order_id',
    'placedAt',
    'weight',
    'buyers',
    'card',
    'voucher',
    'history',
    'total',
    'extra',
    'other',
  ]
  const payloads = [
    order.example(),
    { card: '', voucher: 1 },
    ...keys.flatMap((key) => shapes.map((value) => ({ [key]: value }))),
  ]
  expect(payloads.filter((payload) => (order.validate(payload).length === 0) !== accepts(payload))).toEqual([])
  expect(order.example()).toMatchObject({
    order_id: 'A-1',
    buyers: { 1: { email: 'ada@example.com' } },
    history: ['STATUS_PAID'],
  })
})

test('the canonical form ignores layout, and keeps comments', () => {
  const canonical = protobuf.canonical(ORDER)
  expect(protobuf.canonical(ORDER.slice(1).replaceAll('\n', '\r\n').replaceAll(' = ', '='))).toBe(canonical)
  expect(protobuf.canonical(ORDER.replaceAll('\n', '\r'))).toBe(canonical)
  expect(protobuf.canonical(ORDER.replace('Gross', 'Net'))).not.toBe(canonical)
})
