import { readdirSync } from 'node:fs'
import fc from 'fast-check'
import Papa from 'papaparse'
import { describe, expect, test } from 'vitest'
import { inspectSchema } from '@/lib/formats/inspect'
import { hitList } from '@/lib/model/kinds/hit-list'
import { draftSchemas } from '@/lib/sources/draft-schemas'
import { reseed } from '@/lib/sources/rows'
import { foldTopics } from '@/lib/sources/topic-templates'
import { corpusPath, hasCorpora, readCorpus } from '@/lib/testing/corpora'
import { readIndex } from './read-index'
import { topicRows } from './topic-rows'
import { hitListCsv, hitListMarkdown } from './write-hit-list'

const index = 'https://example.org/docs/api.json'
const swagger = (paths, definitions = {}) => JSON.stringify({ swagger: '2.0', basePath: '/v1', paths, definitions })
const answering = (schema, more = {}) => ({ get: { responses: { 200: { schema } }, ...more } })

describe.skipIf(!hasCorpora)('real OpenAPI documents', () => {
  test.each(Object.entries({ 'weather-gov': 58, 'open-charge-map': 6, onebusaway: 30, brightsky: 6 }))(
    '%s has %i rows, and each drafts valid schemas',
    (folder, count) => {
      const file = readdirSync(corpusPath('openapi', folder)).find((name) => /\.ya?ml$/.test(name))
      const { rows } = hitList.parse({ index, rows: readIndex(readCorpus('openapi', folder, file)) })
      expect(rows).toHaveLength(count)
      const documented = rows.filter((row) => row.documented)
      expect(documented.length).toBeGreaterThan(count / 2)
      for (const row of documented) {
        const { structure, avro } = draftSchemas(row, 'upstream.record')
        expect(inspectSchema({ format: 'json-structure', text: structure }).findings, row.id).toEqual([])
        expect(inspectSchema({ format: 'avro', text: avro }).findings, row.id).toEqual([])
      }
    },
  )
})

test('an operation gives its address, its tag and what is documented of its answer', () => {
  const station = {
    allOf: [{ properties: { id: { type: 'string', description: 'Its number.' } } }],
    properties: {
      level: { type: 'number', 'x-unit': 'cm', minimum: 0, 'x-nullable': true },
      upstream: { $ref: '#/definitions/Station' },
    },
  }
  const parameters = [
    { in: 'query', name: 'river', required: true },
    { in: 'query', name: 'page' },
  ]
  const paths = {
    '/stations': {
      ...answering({ type: 'array', items: { $ref: '#/definitions/Station' } }, { tags: ['gauges'], parameters }),
      post: {},
    },
    '/login': { post: {} },
    '/healthz': { get: {} },
    '/health/reports': { get: {} },
  }
  const rows = readIndex(swagger(paths, { Station: station }), index)
  expect(rows.map(({ id, servesNoData }) => [id, servesNoData])).toEqual([
    ['GET /stations', undefined],
    ['POST /stations', 'write'],
    ['POST /login', 'sign-in'],
    ['GET /healthz', 'health'],
    ['GET /health/reports', undefined],
  ])
  expect(rows[0]).toMatchObject({ tag: 'gauges', url: 'https://example.org/v1/stations?river={river}' })
  expect(rows[0].documented).toEqual([
    { path: 'level', type: 'number', nullable: true, unit: 'cm', minimum: 0 },
    { path: 'upstream', type: 'object' },
    { path: 'id', type: 'string', description: 'Its number.' },
  ])
})

test.each([
  [
    '2.6.0',
    { url: 'broker.example.org', protocol: 'mqtt' },
    {
      'gauges/{id}': { subscribe: { message: { payload: { properties: { level: {} } } } } },
      commands: { publish: {} },
    },
    undefined,
  ],
  [
    '3.0.0',
    { host: 'broker.example.org', protocol: 'mqtt' },
    { a: { address: 'gauges/{id}', messages: { m: { payload: { properties: { level: {} } } } } }, commands: {} },
    { take: { action: 'receive', channel: { $ref: '#/channels/commands' } } },
  ],
])('AsyncAPI %s gives a row for each channel', (asyncapi, server, channels, operations) => {
  expect(readIndex(JSON.stringify({ asyncapi, servers: { server }, channels, operations }))).toMatchObject([
    {
      id: 'gauges/{id}',
      transport: 'mqtt',
      url: 'mqtt://broker.example.org/gauges/{id}',
      documented: [{ path: 'level' }],
    },
    { id: 'commands', servesNoData: 'write' },
  ])
})

test('a channel on another kind of broker is not taken for MQTT', () => {
  const servers = { main: { host: 'broker.example.org', protocol: 'kafka' } }
  expect(readIndex(JSON.stringify({ asyncapi: '3.0.0', servers, channels: { levels: {} } }))[0].transport).toBe('other')
})

const table = 'id,transport,summary\nstations,rest,"Names, places"\nlevels/+,mqtt,Readings\n'
test.each(
  Object.entries({
    'a mark and CRLF': `\uFEFF${table.replaceAll('\n', '\r\n')}`,
    semicolons: 'ID;Transport;Summary\nstations;REST;Names, places\nlevels/+;MQTT;Readings',
    'a title and empty rows': `Rivers, all of them\n\n,,\n${table}\n,,\n`,
    Markdown:
      '| Channel | Protocol | Description |\n|---|---|---|\n| stations | rest | Names, places |\n| levels/+ | mqtt | Readings |',
  }),
)('a table with %s reads as the clean one', (_, text) => {
  expect(readIndex(text)).toEqual(readIndex(table))
  expect(readIndex(text)).toMatchObject([
    { id: 'stations', summary: 'Names, places' },
    { id: 'levels/+', transport: 'mqtt' },
  ])
})

test('a list has a channel on each line, and keeps no credential', () => {
  const rows = readIndex('- GET /stations\n- wss://me:hunter2@example.org/live?apiKey=hunter2&box=1,2\n- daily.csv')
  expect(rows.map(({ id, transport }) => [id, transport])).toEqual([
    ['GET /stations', 'rest'],
    ['wss://example.org/live?apiKey={apiKey}&box=1,2', 'websocket'],
    ['daily.csv', 'file'],
  ])
  expect(JSON.stringify(rows)).not.toContain('hunter2')
})

test.each([
  ['', /empty/],
  ['<html></html>', /web page/],
  ['openapi: 3.0.0\npaths:\n  /a: [', /^Line 3/],
  ['{"name": "x"}', /no OpenAPI/],
  [swagger({ '/a': { $ref: 'a.yaml' } }), /a\.yaml.*Bundle/],
  ['a,rest\nb,mqtt', /no header/],
  ['id,transport\na,pigeon', /"pigeon"/],
  ['id,summary\na,"never closed\nb,c', /^Line 2/],
])('%j is refused with its cause', (text, cause) => expect(() => readIndex(text)).toThrow(cause))

test('seeding again keeps decisions, and flags what is new, changed or gone', () => {
  const body = (type) => answering({ properties: { level: { type } } })
  const first = readIndex(swagger({ '/same': body('number'), '/changed': body('number'), '/gone': body('number') }))
  const decided = [...first.map((row) => ({ ...row, keep: ['level'] })), ...readIndex('from-a-list')]
  const next = readIndex(swagger({ '/same': body('number'), '/changed': body('string'), '/new': body('number') }))
  expect(reseed(decided, next).map(({ id, keep, upstream }) => [id, keep, upstream])).toEqual([
    ['GET /same', ['level'], undefined],
    ['GET /changed', ['level'], 'changed'],
    ['GET /gone', ['level'], 'gone'],
    ['from-a-list', undefined, undefined],
    ['GET /new', undefined, 'new'],
  ])
})

test.each([
  [
    'stations/17/level stations/4711/level stations/4711/flow',
    'stations/{station_id}/flow stations/{station_id}/level',
  ],
  ['air/v2/pm10 air/v2/pm25 air/v2/no2', 'air/v2/no2 air/v2/pm10 air/v2/pm25'],
  ['towns/ely/rain towns/bath/rain towns/york/rain', 'towns/{town_id}/rain'],
  ['bus/11 tram/12 train/13', 'bus/{bus_id} train/{train_id} tram/{tram_id}'],
])('the topics %s fold into %s', (topics, templates) =>
  expect([...foldTopics(topics.split(' ')).keys()].join(' ')).toBe(templates),
)

test('each topic falls under exactly one template, which matches it', () => {
  const topic = fc
    .array(fc.constantFrom('a', 'b', 'c', 'd', '17', '4711', ''), { minLength: 1, maxLength: 4 })
    .map((words) => words.join('/'))
  fc.assert(
    fc.property(fc.uniqueArray(topic, { maxLength: 40 }), (topics) => {
      const folded = foldTopics(topics)
      expect([...folded.values()].flat().sort()).toEqual(topics.toSorted())
      for (const [template, heard] of folded)
        for (const one of heard) expect(one).toMatch(new RegExp(`^${template.replace(/\{\w+\}/g, '[^/]*')}$`))
    }),
    { seed: 1 },
  )
})

test('in an export, text stays text', () => {
  const rows = [
    { id: '=cmd()', transport: 'rest', summary: '@SUM(1)\nnext | <b>', drop: { reason: 'static', evidence: '-1+1' } },
  ]
  const [, cells] = Papa.parse(hitListCsv({ index, rows })).data
  expect([cells[0], cells[2], cells[7]]).toEqual(["'=cmd()", "'@SUM(1)\nnext | <b>", "'-1+1"])
  expect(readIndex(hitListCsv({ index, rows }))[0].id).toBe('=cmd()')
  expect(hitListMarkdown({ index, rows })).toContain('| \\=cmd() | rest | @SUM(1) next \\| \\<b\\> |')
})

test('a second document adds its rows, and those of the first are not gone', () => {
  const first = readIndex(swagger({ '/levels': { get: {} } }), index)
  const second = readIndex(swagger({ '/flows': { get: {} } }), 'https://example.org/docs/other.json')
  expect(reseed(first, second).map(({ upstream }) => upstream)).toEqual([undefined, 'new'])
})

test('listening to other topics does not make the first ones gone', () => {
  const listen = (filter, topic) =>
    topicRows({
      broker: 'mqtt://example.org',
      filter,
      seconds: 1,
      at: '',
      secrets: [],
      heard: new Map([[topic, { text: '1', live: 0 }]]),
    })
  const flags = (rows) => reseed(listen('/rivers/#', 'rivers/level'), rows).map(({ upstream }) => upstream)
  expect(flags(listen('/lakes/#', 'lakes/level'))).toEqual([undefined, 'new'])
  expect(flags(listen('/rivers/#', 'rivers/flow'))).toEqual(['gone', 'new'])
})

test('a new required parameter changes a row and its address', () => {
  const rows = (parameters) => readIndex(swagger({ '/levels': { get: { parameters } } }), index)
  expect(reseed(rows([]), rows([{ in: 'query', name: 'river', required: true }]))).toMatchObject([
    { upstream: 'changed', url: 'https://example.org/v1/levels?river={river}' },
  ])
})
