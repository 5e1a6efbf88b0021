import fc from 'fast-check'
import { expect, test } from 'vitest'
import { draftGroupChannel, draftRowEvent } from '@/lib/review/guides/source-events'
import { Catalog } from '@/lib/model/catalog'
import { editOf } from '@/lib/model/edit'
import { resource } from '@/lib/model/resource'
import { entriesOf, protocolOf } from '@/lib/model/topology'
import { readFiles } from '../read-files'
import { filesOf, imported, record, shopFiles } from '../testing/catalogs'
import { riverManifest } from '../testing/river-manifest'
import { writeManifests } from './write'

const river = imported(filesOf({ 'river.xreg.json': riverManifest() }))

const change = (key, changes) => (catalog: Catalog) =>
  catalog.byKey(key) ? catalog.apply([editOf({ ...catalog.byKey(key), ...changes })]) : catalog
const remove = (key) => (catalog: Catalog) => catalog.apply([{ key, resource: null }])
const exported = (catalog: Catalog) => JSON.parse(writeManifests(catalog)[0].text)

/** What a manifest can say of a catalog, leaving out names that lead nowhere. */
function meaningOf(catalog: Catalog) {
  const textOf = (name) => catalog.get('Schema', name)?.text.replace(/\s/g, '')
  const events = catalog
    .all('Event')
    .map(({ name, description, source, contentType, schema }) => [
      name,
      { description, source, contentType, text: textOf(schema) },
    ])
  const channels = catalog.all('Channel').map((channel) => {
    const protocol = protocolOf(catalog, channel)
    const entries = entriesOf(channel).flatMap(({ event: name, key = channel.key, subject, address, qos, retain }) => {
      const event = catalog.get('Event', name)
      const options = protocol === 'kafka' ? { key } : { qos, retain }
      return event ? [JSON.stringify({ name, subject: subject ?? event.subject, address, ...options })] : []
    })
    return [
      protocol === 'kafka' ? (channel.address ?? channel.name) : channel.name,
      { protocol, description: channel.description, entries: entries.sort() },
    ]
  })
  return { events: Object.fromEntries(events), channels: Object.fromEntries(channels) }
}

test('an edit changes its own place, and nothing else', () => {
  const expected = riverManifest()
  expected.messagegroups.gauges.messages.Level.description = 'How high.'
  expected.messagegroups.gauges.messages.Level.envelopemetadata.subject.value = 'gauge/{id}'
  expected.endpoints['gauges.Kafka'].protocoloptions.options.key = 'gauge/{id}'
  const edited = change('Event/river.Level', { description: 'How high.', subject: 'gauge/{id}' })(river)
  expect(exported(change('Channel/river', { key: 'gauge/{id}' })(edited))).toEqual(expected)
})

test('a new text is a new version, and the default', () => {
  const next = record('Level', { id: 'string', height: 'double' })
  const manifest = exported(change('Schema/river.Level.avro', { text: JSON.stringify(next) })(river))
  expect(manifest.schemagroups.avro.schemas['river.Level']).toMatchObject({
    defaultversionid: '2',
    versions: { 1: { schema: record('Level') }, 2: { format: 'Avro/1.11.3', schema: next } },
  })
})

test('a removed resource takes its variants, its emptied groups and the references to them', () => {
  const expected = riverManifest()
  delete expected.messagegroups.gauges.messages.Level
  delete expected.messagegroups.mqtt.messages.Level
  delete expected.messagegroups.alerts
  delete expected.schemagroups.avro
  expected.endpoints['alerts.Kafka'].messagegroups = []
  expected.endpoints['alerts.Kafka'].protocoloptions.options.key = '{id}'
  const edits = ['Event/river.Level', 'Event/river.Alert', 'Schema/river.Level.avro'].map(remove)
  expect(exported(edits.reduce((catalog, edit) => edit(catalog), river))).toEqual(expected)
})

test('resources that came from no manifest get one', () => {
  const shop = imported(shopFiles())
  const files = writeManifests(shop)
  expect(files.map(({ path }) => path)).toEqual([
    'road-weather.xreg.json',
    'road-weather.hit-list.json',
    'catalog.xreg.json',
  ])
  expect(readFiles(files).findings).toEqual([])
  const again = imported(files)
  expect(meaningOf(again)).toEqual(meaningOf(shop))
  for (const { name } of shop.all('Schema')) expect(again.versionsOf(name)).toHaveLength(shop.versionsOf(name).length)
  const over = imported(files, { published: shop })
  for (const { name } of shop.all('Schema')) expect(over.versionsOf(name)).toEqual(shop.versionsOf(name))
})

test('after any edits, the export says what the catalog does, with no dangling reference', () => {
  const flood = (catalog: Catalog) =>
    catalog.apply([
      editOf({ kind: 'Schema', name: 'flood', format: 'protobuf', text: 'message Flood {}' }),
      editOf({ kind: 'Event', name: 'river.Flood', source: '/floods', subject: '{id}', schema: 'flood' }),
    ])
  const edits = [
    change('Event/river.Level', { description: undefined, source: '/levels', contentType: 'application/avro' }),
    change('Event/river.Level', { schema: 'river.Level.avro', alternateSchemas: undefined }),
    change('Event/river.Level', { group: 'readings' }),
    change('Event/river.Station', { subject: 'station/{id}', schema: 'flood' }),
    change('Event/river.Station', { subject: undefined, schema: undefined }),
    change('Event/river.Alert', { group: 'gauges' }),
    change('Channel/river', { address: 'rivers.v2', description: 'All of it.', key: '{name}' }),
    change('Channel/river', { key: undefined }),
    change('Channel/river', { events: ['river.Level', 'river.Flood'] }),
    change('Channel/river', {
      events: [{ event: 'river.Station', key: '{x}', subject: '{x}' }, 'river.Level', 'river.Alert'],
    }),
    change('Channel/river.Mqtt', {
      events: [
        { event: 'river.Alert', address: 'a/{id}', qos: 2 },
        'river.Level',
        { event: 'river.Level', address: 'b' },
      ],
    }),
    change('Schema/river.Station', { format: 'avro', text: '"string"' }),
    ...['Event/river.Level', 'Event/river.Alert', 'Schema/river.Level', 'Channel/river', 'Channel/river.Mqtt'].map(
      remove,
    ),
  ]
  fc.assert(
    fc.property(fc.array(fc.nat(edits.length - 1), { maxLength: 5 }), (chosen) => {
      const catalog = chosen.reduce((edited, index) => edits[index](edited), flood(river))
      const files = writeManifests(catalog)
      expect(readFiles(files).findings).toEqual([])
      const again = meaningOf(imported(files))
      expect(again).toEqual(meaningOf(catalog))
    }),
    { seed: 7, numRuns: 400 },
  )
})

test('whatever stands anywhere in a manifest, it loads as valid resources and is exported as it was', () => {
  const pathsIn = (value, path = []) =>
    typeof value === 'object'
      ? Object.keys(value).flatMap((key) => [[...path, key], ...pathsIn(value[key], [...path, key])])
      : []
  const odd = [
    undefined,
    null,
    '',
    ' ',
    0,
    2,
    true,
    [],
    {},
    'river',
    '{id}',
    'river.Level',
    'Avro',
    'KAFKA',
    '(in the catalog)',
    '#/messagegroups/gauges',
    '/messagegroups/mqtt/messages/Level',
    '/schemagroups/avro/schemas/river.Level',
  ]
  const mutation = fc.tuple(fc.constantFrom(...pathsIn(riverManifest())), fc.constantFrom(...odd))
  fc.assert(
    fc.property(fc.array(mutation, { minLength: 1, maxLength: 6 }), (mutations) => {
      const manifest = riverManifest()
      for (const [path, value] of mutations) {
        const parent = path.slice(0, -1).reduce((node, key) => node?.[key], manifest)
        if (parent && typeof parent === 'object') parent[path.at(-1)] = structuredClone(value)
      }
      const files = filesOf({ 'river.xreg.json': manifest })
      const catalog = imported(files)
      for (const found of catalog.resources()) resource.parse(found)
      expect(writeManifests(catalog).map(({ text }) => JSON.parse(text))).toEqual([JSON.parse(files[0].text)])
    }),
    { seed: 11, numRuns: 800 },
  )
})

test('an authored source is written in the form that generators read', () => {
  const samples = [{ origin: 'a test', at: '2030-01-01T00:00:00Z', body: 21.5 }]
  const row = { id: 'gauges/{gauge_id}', transport: 'mqtt', keep: ['rivers.flow'], samples }
  const index = 'https://example.org/topics'
  const { resources } = draftRowEvent({ row, type: 'rivers.flow', index, key: 'gauge_id' })
  const channel = (protocol) => ({
    ...draftGroupChannel({ channel: `rivers-${protocol}`, partitions: 1 }, protocol === 'kafka', [resources[0]]),
    protocol,
  })
  const source = { kind: 'Source', name: 'rivers', hitList: { index, rows: [row] } }
  const catalog = Catalog.empty.apply([source, ...resources, channel('kafka'), channel('mqtt')].map(editOf))
  const files = writeManifests(catalog)
  const { endpoints, messagegroups } = JSON.parse(files[0].text)
  expect(endpoints['rivers-kafka']).toMatchObject({
    envelopeoptions: { mode: 'structured' },
    protocoloptions: { options: { topic: 'rivers-kafka', key: '{gauge_id}' } },
    messagegroups: ['#/messagegroups/rivers-kafka.kafka'],
  })
  expect(endpoints['rivers-mqtt'].protocoloptions).toEqual({})
  expect(messagegroups.rivers.messages['rivers.flow'].dataschemauri).toBe('#/schemagroups/schemas/schemas/rivers.flow')
  expect(imported(files).get('Channel', 'rivers-mqtt').events).toMatchObject([{ address: 'rivers/{gauge_id}/flow' }])
})
