// Whatever a parser is given, it answers or throws an error of its own. It never hangs or overflows the stack.

import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { createContext, Script } from 'node:vm'
import { expect, test } from 'vitest'
import { readAvro, writeAvro } from '@/lib/formats/avro/binary'
import { compareSchemas } from '@/lib/formats/compare'
import { parsedSchemaOf } from '@/lib/formats/formats'
import { layoutFreeText } from '@/lib/formats/identity'
import { locateInJson, parseJson } from '@/lib/formats/json-text'
import { UnprintableDescriptor } from '@/lib/formats/protobuf/descriptor/constants'
import { serialize, textOfSerialized } from '@/lib/formats/protobuf/serialized'
import { readProperties } from '@/lib/interchange/catalog-files/properties'
import { readYaml } from '@/lib/interchange/catalog-files/yaml-documents'
import { readIndex } from '@/lib/interchange/hit-list/read-index'
import { readSample } from '@/lib/interchange/hit-list/read-sample'
import { Unusable } from '@/lib/interchange/hit-list/unusable'
import { readFiles } from '@/lib/interchange/read-files'
import { Template } from '@/lib/runtime/template'
import { contractFor, endsOf, FORMATS, ORDER, ORDERS } from '@/lib/runtime/testing/contracts'
import { parseQuery } from '@/lib/server/search/search-query'
import { checkStructure } from '@/lib/server/parse-body'
import { Refusal } from '@/lib/server/refusal'
import { PROJECT } from '@/lib/testing/command'
import { damaged, pumped } from './testing/damage'

const EFFORT = Number(process.env.TEST_FUZZ ?? 1)
const SHOP = join(PROJECT, 'examples/shop')

const shop = (pattern) =>
  readdirSync(SHOP, { recursive: true })
    .filter((path) => pattern.test(path))
    .sort()
    .slice(0, 5)
    .map((path) => readFileSync(join(SHOP, path), 'utf8'))

const PROTO = `syntax = "proto2"; package a.b; import "google/protobuf/timestamp.proto"; option java_package = "a\\n" 'b';
/* A note. */ message M { option (x.y) = { a: [1, { b: -2e3 }] }; reserved 9 to 11, 20; extensions 100 to max; // More.
  optional string s = 1 [default = "\\x41", deprecated = true]; map<string, M> m = 2; oneof o { E e = 3; M.N n = 4; }
  repeated group G = 5 { required sint64 i = 6 [default = -0x10]; } message N {} enum E { A = 0; B = -1; } }
extend M { optional .google.protobuf.Timestamp t = 100; } service S { rpc Call (stream M) returns (M) {} }`

const JSON_SCHEMA = JSON.stringify({
  type: 'object',
  properties: {
    a: { $ref: '#/definitions/a' },
    b: { oneOf: [{ enum: [1, 'x'] }, { type: 'number', multipleOf: 0.5, minimum: 2 }] },
    c: { not: { const: [null] }, items: { format: 'date', maxLength: 10 } },
  },
  required: ['a'],
  definitions: { a: { type: ['string', 'null'], pattern: '^a+$' } },
})

const OPENAPI = JSON.stringify({
  openapi: '3.0.0',
  servers: [{ url: 'https://example.org/{v}', variables: { v: { default: 'v1' } } }],
  paths: {
    '/levels/{id}': {
      get: {
        summary: 'Levels <b>now</b>',
        parameters: [{ name: 'id', in: 'path' }],
        responses: { 200: { content: { 'application/json': { schema: { $ref: '#/components/schemas/L' } } } } },
      },
    },
  },
  components: { schemas: { L: JSON.parse(JSON_SCHEMA) } },
})

function schemaOf(format, text, old = text) {
  const schema = parsedSchemaOf({ format, text })
  schema.locate(schema.fields.slice(0, 20).map(({ pointer }) => pointer))
  schema.validate(schema.example() ?? 'a')
  layoutFreeText({ format, text })
  return compareSchemas({ format, old, new: text, level: 'FULL' })
}

const ofFormat = (format, samples) => ({ samples, read: (text) => schemaOf(format, text, samples[0]) })
const ofPattern = (pattern) => JSON.stringify({ type: 'string', pattern })
const isPlain = (error) => error.constructor === Error
const avroType = parsedSchemaOf({ format: 'avro', text: JSON.stringify(ORDERS.avro) }).schema.root

const PARSERS = {
  Avro: ofFormat('avro', shop(/\.avsc$/)),
  Protobuf: ofFormat('protobuf', [PROTO, ORDERS.protobuf]),
  'JSON Schema': ofFormat('json-schema', [JSON_SCHEMA]),
  'JSON Structure': ofFormat('json-structure', shop(/struct\.json$/)),
  patterns: {
    samples: ['^(?:[a-z]+|\\d{2,4})*\\.(?<n>x)?$', '(?=a)(a|b)+(?<!c)\\b[^\\p{L}-]\\1', '^\\u{1F600}{3}(?!.*--).*?$'],
    read: (pattern) => schemaOf('json-schema', ofPattern(pattern), ofPattern('^[a-z]{2}')),
  },
  'JSON positions': {
    samples: [' {"a": [1, -2.5e3, {"b~/": "\\u00e9\\n"}],\r\n "c": 12345678901234567890, "d": [[true]]}'],
    read: (text) => parseJson(text).problem ?? locateInJson(text, ['', '/a/2/b~0~1', '/d/0/0', '/e']),
  },
  'Protobuf descriptors': {
    samples: [PROTO.replace(/option \(x.*?};/, ''), ORDERS.protobuf].map((text) =>
      atob(serialize({ format: 'protobuf', text })),
    ),
    read: (bytes) => textOfSerialized(Buffer.from(bytes, 'latin1').toString('base64'), {}),
    isOwn: (error) =>
      error instanceof UnprintableDescriptor || isPlain(error) || /premature EOF|encoded data/.test(error.message),
  },
  'Avro binary': {
    samples: [Buffer.from(writeAvro(avroType, ORDER)).toString('latin1')],
    read: (bytes) => readAvro(Buffer.from(bytes, 'latin1'), avroType),
    isOwn: (error) => isPlain(error) || /premature EOF|encoded data/.test(error.message),
  },
  'catalog files': { samples: shop(/\.yaml$/), read: (text) => readFiles([{ path: 'a.yaml', text }]) },
  properties: { samples: ['# Note\nacks = all\nkey\\ one:\\u0041 \\\n  more\r\nlinger.ms 5\n'], read: readProperties },
  templates: {
    samples: ['orders/{customer.id}/{+path}-{a}'],
    read: (text) => new Template(text).matches(text, () => undefined),
  },
  'search queries': { samples: ['kind:event field:"order id" owner:checkout paid orders'], read: parseQuery },
  'hit-list seeds': {
    samples: [
      OPENAPI,
      'asyncapi: 2.6.0\nchannels:\n  a/{id}:\n    subscribe: { message: { payload: { type: object } } }\n',
      '# Feeds\n\n- GET https://u:p@example.org/a?key=1 The levels\n* ws://example.org/b\nrivers/+/level\n',
      'Feeds\nid;transport;url\n"a ""b""";rest;https://example.org/a\n',
      '| id | summary |\n|---|---|\n| `GET /a` | [Levels](https://example.org) |\n',
    ],
    read: (text) => readIndex(text, 'https://example.org/index'),
    isOwn: (error) => error instanceof Unusable,
  },
  samples: {
    samples: [
      '{"a": [1, {"url": "https://u:p@example.org/?key=1&b=2", "auth": "Bearer eyJa.eyJb.c"}]}\n{"a": []}',
      '<?xml version="1.0"?><a b="1"><c>2 &amp; 3</c><c/></a>',
      'a,b\n1,"x y"\n',
    ],
    read: (text) => readSample({ texts: [text], origin: 'file', at: '2030-01-01T00:00:00Z' }),
    isOwn: (error) => error instanceof Unusable,
  },
  'request bodies': {
    samples: ['{"a\\\\": ["\\"", {}]}'],
    read: checkStructure,
    isOwn: (error) => error instanceof Refusal,
  },
}

// A script's timeout is the one way to interrupt code that never yields.
const call = new Script('work()')
const A_HANG = { timeout: 60_000 }
const sandbox = createContext({})

test.each(Object.entries(PARSERS))('%s', { timeout: 120_000 * EFFORT }, (_, { samples, read, isOwn }) => {
  const faults = new Map()
  for (const inputs of [samples, damaged(samples, 200 * EFFORT), pumped(samples, 6 * EFFORT)]) {
    for (const text of inputs) {
      sandbox.work = () => read(text)
      try {
        call.runInContext(sandbox, A_HANG)
      } catch (error) {
        if (isOwn?.(error) && inputs !== samples) continue
        const where = error.stack.split('\n').find((line) => line.includes('/lib/'))
        faults.set(
          `${error.message.slice(0, 100)} ${where} ${text.length}`,
          JSON.stringify(text.replace(/(.{1,100}?)\1{50,}/gs, '«$1»…')),
        )
      }
    }
  }
  expect(Object.fromEntries(faults)).toEqual({})
})

test('a pattern that is too large to run is undecided', () => {
  const text = ofPattern(`(a)${'-]\\1'.repeat(50_000)}`)
  expect(schemaOf('json-schema', text, ofPattern('^a$')).safe).toBe(false)
})

test('a map with very many keys is read, and one that is repeated is found', () => {
  const keys = Array.from({ length: 100_000 }, (_, index) => `k${index}: 1\n`).join('')
  sandbox.work = () => readYaml(`${keys}k7: 2`).error
  expect(call.runInContext(sandbox, A_HANG)).toMatchObject({
    message: 'Map keys must be unique.',
    range: { line: 100_001 },
  })
})

test.each(FORMATS)('a damaged %s record in the wire format is handled or dead-lettered', async (format) => {
  const { publish, consumer } = endsOf(contractFor(format, [ORDERS[format]]))
  const whole = await publish(ORDER)
  const samples = [whole.value.toString('latin1')]
  for (const bytes of [...damaged(samples, 100 * EFFORT), ...pumped(samples, 5 * EFFORT)]) {
    const { status } = await consumer.handle({ ...whole, value: Buffer.from(bytes, 'latin1') }, () => undefined)
    expect(['handled', 'dead-lettered']).toContain(status)
  }
})
