import { join } from 'node:path'
import ts from 'typescript'
import { describe, expect, test } from 'vitest'
import { inspectVersion } from '@/lib/formats/catalog-schemas'
import { Catalog } from '@/lib/model/catalog'
import { eventsOfSource } from '@/lib/sources/membership'
import * as runtime from '@/lib/runtime/index'
import { Template } from '@/lib/runtime/template'
import { PROJECT, scratchFolder } from '@/lib/testing/command'
import { corpusFiles, hasCorpora } from '@/lib/testing/corpora'
import { readFiles } from '../read-files'
import { deliveriesOf } from './deliveries'
import { writeEventsMarkdown } from './events-markdown'
import { writeProducers } from './producers'

function typeErrorsIn(files) {
  const folder = scratchFolder(files)
  const options = {
    strict: true,
    noEmit: true,
    skipLibCheck: true,
    types: [],
    target: ts.ScriptTarget.ES2022,
    module: ts.ModuleKind.ESNext,
    moduleResolution: ts.ModuleResolutionKind.Bundler,
    paths: { 'evseal/runtime': [join(PROJECT, 'dist/library/runtime.d.ts')] },
  }
  const program = ts.createProgram(
    Object.keys(files).map((path) => join(folder, path)),
    options,
  )
  return ts
    .getPreEmitDiagnostics(program)
    .map(
      ({ file, messageText }) =>
        `${file?.fileName.slice(folder.length + 1)}: ${ts.flattenDiagnosticMessageText(messageText, ' ')}`,
    )
}

function load(code) {
  const exports = {}
  new Function(
    'exports',
    'require',
    ts.transpile(code, { module: ts.ModuleKind.CommonJS, target: ts.ScriptTarget.ES2022 }),
  )(exports, () => runtime)
  return exports
}

describe.skipIf(!hasCorpora)('for every real manifest', () => {
  const catalog = Catalog.empty.apply(readFiles(corpusFiles('xreg', '.xreg.json')).resources)
  const modules = catalog.all('Source').map((source) => ({ source, code: writeProducers(catalog, source) }))

  test('the producers compile', { timeout: 120_000 }, () => {
    expect(modules).toHaveLength(118)
    expect(typeErrorsIn(Object.fromEntries(modules.map(({ code }, at) => [`${at}.ts`, code])))).toEqual([])
  })

  test('each event is sent on each of its channels, and documented', { timeout: 120_000 }, async () => {
    const anyVariable = new Proxy({}, { get: () => 'x' })
    for (const { source, code } of modules) {
      const sent = []
      const events = eventsOfSource(catalog, source)
      const deliveries = events.flatMap((event) => deliveriesOf(catalog, event))
      const byChannel = [...new Set(deliveries.map(({ channel }) => channel))].flatMap((one) =>
        deliveries.filter(({ channel }) => channel === one),
      )
      const methods = Object.entries(load(code))
        .filter(([name]) => name.startsWith('create'))
        .flatMap(([, create]) => Object.values(create((message) => sent.push(message))))
      for (const [at, send] of methods.entries()) {
        const { schema } = byChannel[at]
        await send(schema && inspectVersion(catalog, schema).example(), anyVariable)
      }
      expect(sent.map(({ event }) => event.type)).toEqual(byChannel.map(({ event }) => event.type ?? event.name))
      expect(
        sent.filter(({ topic }, at) => !new Template(byChannel[at].topic ?? '').matches(topic, () => undefined)),
      ).toEqual([])
      expect(writeEventsMarkdown(catalog, source).match(/^### /gm) ?? []).toHaveLength(events.length)
    }
  })
})

describe('for hostile text', () => {
  const hostile = '*/ throw 1; /* `${1}` \u2028 @ts-nocheck\n# <script>'
  const properties = { id: { type: 'string', description: hostile }, 'a "b"': { enum: [hostile, 1] } }
  const schemas = {
    'json-schema': { type: 'object', description: hostile, properties, required: ['id'] },
    avro: {
      type: 'record',
      name: 'Error',
      doc: hostile,
      fields: [
        { name: 'id', type: 'string' },
        { name: 'next', type: ['null', 'Error'], default: null },
      ],
    },
  }

  test.each(Object.entries(schemas))('%s gives typed code that says only what it should', async (format, schema) => {
    const source = {
      kind: 'Source',
      name: 'rivers',
      hitList: { index: 'https://example.org', rows: [{ id: 'a', transport: 'rest', keep: ['rivers.level'] }] },
    }
    const catalog = Catalog.of([
      source,
      { kind: 'Schema', name: 'Promise', format, text: JSON.stringify(schema) },
      {
        kind: 'Event',
        name: 'rivers.level',
        description: hostile,
        source: '{feed}',
        subject: '{id}',
        schema: 'Promise',
      },
      {
        kind: 'Channel',
        name: 'live',
        protocol: 'mqtt',
        description: hostile,
        events: [{ event: 'rivers.level', address: 'rivers/{id}', qos: 1, retain: true }],
      },
    ])
    const code = writeProducers(catalog, source)
    const use = (call) =>
      `import { createLiveProducer } from './rivers'\ncreateLiveProducer(() => {}).sendLevel(${call})`
    const errors = typeErrorsIn({
      'rivers.ts': code,
      'good.ts': use("{ id: 'a' }, { feed: 'f' }"),
      'number.ts': use("{ id: 1 }, { feed: 'f' }"),
      'no-feed.ts': use("{ id: 'a' }"),
    })
    expect(errors.map((error) => error.split(':')[0]).sort()).toEqual(['no-feed.ts', 'number.ts'])

    const sent = []
    const { createLiveProducer, binary, structured } = load(code)
    const { sendLevel } = createLiveProducer((message) => sent.push(message))
    await sendLevel({ id: 'a/#' }, { feed: 'f' })
    expect(sent).toMatchObject([
      { topic: 'rivers/a%2F%23', qos: 1, retain: true, event: { subject: 'a/#', source: 'f' } },
    ])
    expect(binary(sent[0])).toMatchObject({ headers: { ce_type: 'rivers.level' }, value: '{"id":"a/#"}' })
    expect(inspectVersion(catalog, 'Promise').validate(JSON.parse(structured(sent[0]).value).data)).toEqual([])
    await expect(sendLevel({ id: 'a' }, {})).rejects.toThrow('needs a value for {feed}')
    await expect(sendLevel({ id: 1 }, { feed: 'f' })).rejects.toThrow('/data/id')
    expect(sent).toHaveLength(1)
    expect(writeEventsMarkdown(catalog, source)).not.toMatch(/^# <|^(?! {4}).*[^\\]<script/m)
  })
})

test('a generated producer sends no tagged field in the clear unless it is told to', async () => {
  const hitList = { index: 'https://example.org', rows: [{ id: 'a', transport: 'rest', keep: ['club.joined'] }] }
  const source = { kind: 'Source', name: 'club', hitList }
  const text = JSON.stringify({ type: 'object', properties: { email: { type: 'string' } } })
  const catalog = Catalog.of([
    source,
    { kind: 'Schema', name: 'member', format: 'json-schema', text, tags: { email: ['pii'] } },
    { kind: 'Event', name: 'club.joined', source: '/club', schema: 'member' },
  ])
  const [, create] = Object.entries(load(writeProducers(catalog, source))).find(([name]) => name.startsWith('create'))
  const emails = []
  const sendWith = (options) =>
    create(({ event }) => emails.push(event.data.email), options).sendJoined({ email: 'ada@example.com' })
  await expect(sendWith()).rejects.toThrow(runtime.UnprotectedField)
  await sendWith({ keys: [{ id: 'k', secret: Buffer.alloc(32, 1) }] })
  await sendWith({ encrypt: 'listed' })
  expect(emails).toEqual([expect.stringMatching(/^evseal01/), 'ada@example.com'])
})
