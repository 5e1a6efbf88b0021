import { clone, create, toJson } from '@bufbuild/protobuf'
import { FileDescriptorProtoSchema, file_google_protobuf_type, file_google_protobuf_api } from '@bufbuild/protobuf/wkt'
import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { compatibilityCases, hasCorpora } from '@/lib/testing/corpora'
import { parseProtobuf } from '../parse'
import { bufCompile } from '../testing/buf-oracle'
import { schemaPairs } from '../testing/random-schemas'
import { wellKnownText } from '../well-known'
import { printDescriptor } from './print-descriptor'
import { toDescriptor } from './to-descriptor'

const describeText = (text, name = 'a.proto', references = {}) =>
  toDescriptor({ format: 'protobuf', text, references }, name)

/** Ranges are kept sorted, and compilers write floats with different numbers of digits. */
function comparable(file, registry) {
  return JSON.parse(JSON.stringify(toJson(FileDescriptorProtoSchema, file, { registry })), (key, value) => {
    if (key.endsWith('Range')) return value.toSorted((a, b) => a.start - b.start)
    if (/FLOAT|DOUBLE/.test(value?.type) && value.defaultValue)
      return { ...value, defaultValue: String(Number(value.defaultValue).toPrecision(6)) }
    return key === 'options' && Object.keys(value).length === 0 ? undefined : value
  })
}

/** Our descriptors are buf's, and buf compiles our print of its own back to the same. */
function expectAgreement(texts, references = {}) {
  const shared = { ...references, 'confluent/meta.proto': wellKnownText('confluent/meta.proto') }
  const filesOf = (list) => ({ ...shared, ...Object.fromEntries(list.map((text, n) => [`${n}.proto`, text])) })
  const compiled = bufCompile(filesOf(texts))
  const printed = texts.map((text, n) => {
    const [ours, theirs] = [describeText(text, `${n}.proto`, references), compiled.getFile(`${n}.proto`).proto]
    expect(comparable(ours, compiled), text).toEqual(comparable(theirs, compiled))
    const print = printDescriptor(theirs, references)
    expect(printDescriptor(ours, references)).toBe(print)
    expect(printDescriptor(describeText(print, 'a.proto', references), references)).toBe(print)
    return print
  })
  const again = bufCompile(filesOf(printed))
  for (const [n, print] of printed.entries()) {
    const [before, after] = [compiled, again].map((registry) =>
      comparable(registry.getFile(`${n}.proto`).proto, registry),
    )
    expect(after, print).toEqual(before)
  }
}

const RULES = `syntax = "proto3"; package rules;
import "google/protobuf/descriptor.proto"; import "google/protobuf/duration.proto";
message Rule { repeated string in = 1; repeated Rule any = 2; google.protobuf.Duration within = 3; bytes mark = 4; double least = 5; }
extend google.protobuf.FieldOptions { Rule rule = 5000; repeated int64 codes = 5001; optional bool pii = 5002; }`

const PROTO3 = `syntax = "proto3"; package io.confluent.shop;
import public "google/protobuf/timestamp.proto"; import "confluent/meta.proto"; import "rules.proto";
option java_package = "com." "shop"; option optimize_for = CODE_SIZE;
message Order {
  option deprecated = true;
  message Before {}
  map<string, Line> lines_by_sku = 1;
  message Line { optional int32 count = 1; optional string _note = 2; oneof _count { bool b = 3; } }
  string email = 2 [json_name = "e\\"mail", (.confluent.field_meta) = { tags: ["PII", "x"] /* why */ doc: "caf\\303\\251 é\\n"
    params: [{ key: "unit", value: "m" }, { key: "a" value: "b" }] }];
  oneof payment { string card = 3 [(rules.pii) = true]; google.protobuf.Timestamp due = 4 [(rules.rule) = {}]; }
  repeated int32 sizes = 5 [packed = false, (rules.codes) = -1, (rules.codes) = 0x10, (rules.rule).in = "a", (rules.rule).in = "b"];
  Kind kind = 6 [(rules.rule) = { any { in: "x" } any { least: -inf mark: "\\xff" } within: { seconds: 5 } }];
  reserved 20 to max, 9; reserved "old";
  enum Kind { option allow_alias = true; NONE = 0; ZERO = 0 [deprecated = true]; LESS = -1; reserved -9 to -5, 7 to max; reserved "GONE"; }
}
service Orders { rpc Watch(Order) returns (stream Order.Line) { option idempotency_level = IDEMPOTENT; } rpc Put(stream Order) returns (Order); }`

const PROTO2 = `package two;
message First {}
extend Base { repeated group Extra = 101 { optional int32 n = 1; } }
message Base {
  required int32 a = 1 [default = -0x10]; optional float f = 2 [default = 0.1]; optional double d = 3 [default = 1e30];
  optional bytes b = 4 [default = "\\xff\\0'é"]; optional string s = 5 [default = 'caf\\303\\251"\\n']; optional string empty = 6 [default = ""];
  optional E e = 7 [default = TWO]; optional double i = 8 [default = -inf]; optional uint64 u = 9 [default = 18446744073709551615];
  optional group Result = 10 [deprecated = true] { required bool ok = 1 [default = true]; }
  oneof pick { group Picked = 11 {} int32 other = 12; }
  extensions 100 to 199, 1000 to max;
  extend Base { optional string note = 100; }
}
enum E { ONE = 1; TWO = 2; }`

const EDITION = `edition = "2023"; package ed; option features.field_presence = IMPLICIT;
message M { int32 a = 1 [features.field_presence = LEGACY_REQUIRED]; M m = 2 [features.message_encoding = DELIMITED];
  map<int32, string> names = 3; reserved old; enum E { option features.enum_type = CLOSED; ONE = 1; } }`

test('agrees with buf on every construct', () => {
  expectAgreement(
    [
      PROTO3,
      PROTO2,
      EDITION,
      RULES.replace('rules', 'own').replaceAll('500', '600').replace('in = 1', 'in = 1 [(pii) = true]'),
    ],
    { 'rules.proto': RULES },
  )
  expectAgreement(['edition = "2024"; package ed; local message A { export enum E { E_ZERO = 0; } }'])
})

test.each(['proto2', 'proto3'])('agrees with buf on random %s schemas', (syntax) => {
  expectAgreement(
    fc.sample(schemaPairs(syntax), { seed: 3, numRuns: 100 }).map(({ old }, n) => `${old}\npackage p${n};`),
  )
})

describe.skipIf(!hasCorpora)('the corpus', () => {
  test('agrees with buf on each valid text that imports no file of its own', () => {
    const texts = [...new Set(compatibilityCases('protobuf').flatMap((pair) => [pair.old, pair.new]))]
      .filter(
        (text) =>
          typeof text === 'string' &&
          !/import\s+(public\s+)?"(?!google\/protobuf)|\bextend\b|[\s<(]\.\w|[[,n]\s*\(/.test(text),
      )
      .map((text, n) => `${text.replace(/^\s*package [\w.]+;/m, '')}\npackage p${n};`)
      .filter((text) => parseProtobuf({ format: 'protobuf', text }).problems.length === 0)
    expect(texts.length).toBeGreaterThan(50)
    expectAgreement(texts)
  })
})

test('prints what generated code holds, with or without JSON names', () => {
  for (const { proto } of [file_google_protobuf_type, file_google_protobuf_api]) {
    const bare = clone(FileDescriptorProtoSchema, proto)
    for (const field of bare.messageType.flatMap((message) => message.field)) delete field.jsonName
    const text = printDescriptor(proto)
    expect(printDescriptor(bare)).toBe(text)
    expect(text).not.toContain('[json_name')
    expect(printDescriptor(describeText(text))).toBe(text)
  }
})

const inField = (field) => ({ messageType: [{ name: 'M', field: [{ name: 'a', number: 1, type: 5, ...field }] }] })

test.each([
  [{ package: 'a; import "x"' }, 'is not a name'],
  [{ messageType: [{ name: 'M {} message N' }] }, 'is not a name'],
  [{ syntax: 'proto3"; //' }, 'unknown syntax'],
  [{ enumType: [{ name: 'E', value: [{ name: 'option', number: 0 }] }] }, 'keyword'],
  [inField({ type: 11, typeName: '.M b = 2; M' }), 'is not a name'],
  [inField({ type: 11 }), 'has no type'],
  [inField({ type: 10, typeName: '.Elsewhere' }), 'no message of its own'],
  [inField({ oneofIndex: 3 }), 'does not exist'],
  [inField({ defaultValue: '1]; int32 b = 2 [default = 1' }), 'The default of "a"'],
  [inField({ type: 12, defaultValue: 'x\\' }), 'The default of "a"'],
])('refuses what no text can say: %j', (file, message) => {
  expect(() => printDescriptor(create(FileDescriptorProtoSchema, file))).toThrow(message)
})

test('any text in a default, an option or an import stays text', () => {
  const texts = fc.string({ unit: fc.constantFrom(...'"\\\n\r\0\';]}[{/* é😀\u2028a1') })
  fc.assert(
    fc.property(texts, (text) => {
      const file = create(FileDescriptorProtoSchema, {
        ...inField({ type: 9, defaultValue: text, jsonName: `j${text}` }),
        options: { javaPackage: text },
      })
      const { messageType, options } = describeText(printDescriptor(file))
      expect(messageType).toMatchObject([{ field: [{ defaultValue: text, jsonName: `j${text}` }] }])
      expect(options.javaPackage).toBe(text)
    }),
    { seed: 1 },
  )
})
