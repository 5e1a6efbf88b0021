import avsc from 'avsc'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { inspectSchema } from '@/lib/formats/inspect'
import { Catalog } from '@/lib/model/catalog'
import { draftSchemas } from '@/lib/sources/draft-schemas'
import { recordsOf } from '@/lib/sources/observation'
import { UpstreamMapping } from '@/lib/sources/upstream-mapping'
import { readSample } from './read-sample'
import { secretsInGreeting } from './secrets'

const sampleOf = (text, secrets = []) =>
  readSample({ texts: [text], secrets, origin: 'a test', at: '2030-01-01T00:00:00Z' })
const gauges = [
  { id: '007', level: 1.5 },
  { id: '008', level: null },
]

test.each([
  [JSON.stringify(gauges), gauges],
  [gauges.map((gauge) => JSON.stringify(gauge)).join('\r\n'), gauges],
  ['id,level\n007,1.5\n008,', gauges],
  ['\uFEFFGauges;\r\n\r\nid;level\r\n007;1.5\r\n008;\r\n', gauges],
  ['<?xml version="1.0"?><all><gauge id="007"><level>1.5</level></gauge></all>', { all: { gauge: gauges[0] } }],
  ['```csv\nid;level\n007;1,5\n008;\n```', gauges],
  ['id;level\n007;1.5E+00\n008;', gauges],
  ['id;level\n007;1,500', [{ id: '007', level: '1,500' }]],
  ['21.5', 21.5],
  ['online', 'online'],
])('%j is read', (text, body) => expect(sampleOf(text).body).toEqual(body))

test.each([
  [' ', /empty/],
  ['{"a":\n1,,}', /^Line 2/],
  ['<a>\n<b></a>', /^Line 2/],
  ['<!DOCTYPE html><html></html>', /web page/],
  ['a,a\n1,2', /Two columns/],
  ['['.repeat(5000) + ']'.repeat(5000), /Nesting/],
])('bad text %# is refused with its cause', (text, cause) => expect(() => sampleOf(text)).toThrow(cause))

test('a long list keeps the items that show something new, and its digest covers the rest', () => {
  const items = Array.from({ length: 5000 }, (_, id) =>
    id === 4000 ? { id, level: null } : id === 4500 ? { id } : { id, level: 1 },
  )
  const { body, digest } = sampleOf(JSON.stringify(items))
  expect(body.map(({ id }) => id)).toEqual([0, 1, 2, 4000, 4500])
  expect(sampleOf(JSON.stringify(items.with(99, { id: 99, level: 2 }))).digest).not.toBe(digest)
})

test('a sample holds no credential', () => {
  const sent = {
    echo: 'Bearer s3cret',
    access_token: 'abc',
    next: 'https://example.org/?page=2&key=abc',
    key: 'gauge-1',
  }
  expect(sampleOf(JSON.stringify(sent), ['s3cret']).body).toEqual({
    echo: 'Bearer REDACTED',
    access_token: 'REDACTED',
    next: 'https://example.org/?page=2&key=REDACTED',
    key: 'gauge-1',
  })
})

test('whatever the samples are, the drafted schema takes them, and avsc takes its twin', () => {
  const key = fc.constantFrom('id', 'Id', 'waterLevel', 'größe', '1st', 'a-b', 'type', '水')
  const { record } = fc.letrec((tie) => ({
    value: fc.oneof(
      { depthSize: 'small' },
      fc.constantFrom(null, 1, 2.5, 2 ** 40, true, 'text', '2030-01-01'),
      tie('record'),
      fc.array(tie('value'), { maxLength: 3 }),
    ),
    record: fc.dictionary(key, tie('value'), { minKeys: 1, maxKeys: 4 }),
  }))
  fc.assert(
    fc.property(fc.array(record, { minLength: 1, maxLength: 3 }), (records) => {
      const row = { id: 'row', transport: 'rest', samples: [sampleOf(JSON.stringify(records))] }
      const { structure, avro } = draftSchemas(row, 'rivers.level')
      const schema = { kind: 'Schema', name: 'level', format: 'json-structure', text: structure }
      const [inspected, mapping] = [inspectSchema(schema), new UpstreamMapping(Catalog.empty, schema)]
      expect(inspected.findings).toEqual([])
      for (const one of recordsOf(row)) expect(inspected.validate(mapping.renamed(one))).toEqual([])
      expect(avsc.Type.forSchema(JSON.parse(avro)).name).toBe('rivers.Level')
      expect(structure).not.toContain('"description"')
    }),
    { seed: 1, numRuns: 200 },
  )
})

test.each([
  [{ next: '/v1/levels?api_key=abc&page=2' }, { next: '/v1/levels?api_key=REDACTED&page=2' }],
  [{ help: 'Try https://example.org/?appid=abc again' }, { help: 'Try https://example.org/?appid=REDACTED again' }],
  [{ credentials: { value: 'abc', pin: [1234] } }, { credentials: { value: 'REDACTED', pin: [0] } }],
  [{ password: 123456 }, { password: 0 }],
  [
    { auth: 'Bearer abcdef.123', jwt: 'eyJhbGci.eyJzdWIi.c2ln' },
    { auth: 'Bearer REDACTED', jwt: 'REDACTED' },
  ],
])('%j is pasted, and loses its credential', (sent, kept) => expect(sampleOf(JSON.stringify(sent)).body).toEqual(kept))

test('a short secret is taken out only where it stands alone', () => {
  const sent = { id: 'st-1', day: '2030-01-01', level: '1.5', echo: 'You sent 1.' }
  expect(sampleOf(JSON.stringify(sent), ['1']).body).toEqual({ ...sent, echo: 'You sent REDACTED.' })
})

test('a key in a greeting is a secret', () =>
  expect(secretsInGreeting('{"APIKey": "abcdef", "key": "gauge-1", "type": "subscribe"}')).toEqual(['abcdef']))
