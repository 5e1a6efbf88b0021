import { describe, expect, test } from 'vitest'
import { editOf, effectiveEdits } from '@/lib/model/edit'
import { resource } from '@/lib/model/resource'
import { readFiles } from '../read-files'
import { filesOf, imported, record } from '../testing/catalogs'
import { riverManifest } from '../testing/river-manifest'
import { writeManifests } from './write'

const river = (manifest = riverManifest()) => filesOf({ 'feeds/river.xreg.json': manifest })
const xregistry = { source: 'river' }

test('maps types to events, topics to channels and twins to alternate schemas', () => {
  const catalog = imported(river(), { owner: 'hydrology', brokers: { kafka: 'main' } })
  expect(catalog.get('Event', 'river.Level')).toEqual({
    kind: 'Event',
    name: 'river.Level',
    owner: 'hydrology',
    description: 'A Level.',
    source: '{feed}',
    subject: '{id}',
    schema: 'river.Level',
    alternateSchemas: ['river.Level.avro'],
    group: 'gauges',
    xregistry,
  })
  expect(catalog.all('Channel')).toEqual([
    {
      kind: 'Channel',
      name: 'river',
      owner: 'hydrology',
      broker: 'main',
      protocol: 'kafka',
      key: '{id}',
      xregistry,
      events: ['river.Station', 'river.Level', { event: 'river.Alert', key: 'alert/{id}' }],
    },
    {
      kind: 'Channel',
      name: 'river.Mqtt',
      owner: 'hydrology',
      protocol: 'mqtt',
      xregistry,
      events: ['Station', 'Level'].map((name) => ({
        event: `river.${name}`,
        address: `river/{id}/${name}`,
        qos: 1,
        retain: true,
      })),
    },
  ])
  expect(catalog.get('Schema', 'river.Level.avro')!.text).toBe(`${JSON.stringify(record('Level'), null, 2)}\n`)
})

test('reads a QoS and a retain flag that are written as text', () => {
  const manifest = riverManifest()
  Object.assign(manifest.messagegroups.mqtt.messages.Station.protocoloptions, { qos: '2', retain: 'False' })
  expect(imported(river(manifest)).get('Channel', 'river.Mqtt')!.events![0]).toMatchObject({ qos: 2, retain: false })
})

test('keeps no second copy of what resources hold', () => {
  const { document } = imported(river()).get('Source', 'river')!.xregistry!
  expect(document).toContain('#rivers')
  expect(document).not.toMatch(/\{id\}|\{feed\}|A Level|Rivers\.|"river"|"properties"|"fields"/)
})

test('finds the line of an inherited value, an entry and a field', () => {
  const files = river()
  const { resources } = readFiles(files)
  const lineOf = (key, pointer, within = 'resource') => {
    const { file, line } = resources.find((read) => read.key === key)!.locate(pointer, within)
    expect(file).toBe('feeds/river.xreg.json')
    return files[0].text.split('\n')[line! - 1].trim()
  }
  expect(lineOf('Event/river.Alert', '/subject')).toBe('"value": "alert/{id}"')
  expect(lineOf('Channel/river', '/events/2/key')).toBe('"key": "alert/{id}"')
  expect(lineOf('Channel/river', '/key')).toBe('"key": "{id}"')
  expect(lineOf('Channel/river.Mqtt', '/events/1/address')).toBe('"topic_name": "river/{id}/Level",')
  expect(lineOf('Schema/river.Level.avro', '/fields/0/name', 'schema-text')).toBe('"name": "id",')
})

describe('a flaw is a warning, and survives export', () => {
  const level = (manifest) => manifest.messagegroups.gauges.messages.Level
  const alertSchema = (manifest) => manifest.schemagroups.structures.schemas['river.Alert']
  test.each([
    ['dangling-reference', (m) => m.endpoints['river.Mqtt'].messagegroups.push('#/messagegroups/none')],
    ['dangling-reference', (m) => (level(m).dataschemauri = '#/schemagroups/none/schemas/none')],
    ['dangling-reference', (m) => (level(m).basemessage = '/messagegroups/none/messages/none')],
    ['dangling-reference', (m) => (alertSchema(m).defaultversionid = '7')],
    ['base-cycle', (m) => (level(m).basemessage = '/messagegroups/mqtt/messages/Level')],
    ['external-schema', (m) => (level(m).dataschemauri = 'https://schemas.example.com/level')],
    ['external-schema', (m) => (alertSchema(m).versions[1] = { schemaurl: 'https://schemas.example.com/alert' })],
    ['unsupported-schema', (m) => (alertSchema(m).versions[1] = { format: 'XSD/1.1', schema: '<xs:schema/>' })],
    ['untyped-message', (m) => (m.messagegroups.alerts.messages.Ping = { description: 'Alive.' })],
    ['unknown-protocol', (m) => (m.endpoints['river.Mqtt'].protocol = 'STOMP')],
    ['malformed', (m) => (m.messagegroups.mqtt.messages.Level.protocoloptions.qos = 3)],
    ['malformed', (m) => (m.messagegroups.alerts.messages.Odd = 'text')],
  ])('%s', (rule, spoil) => {
    const manifest = riverManifest()
    spoil(manifest)
    const { findings } = readFiles(river(manifest))
    expect(findings).toMatchObject([{ rule: `xregistry/${rule}`, severity: 'warning', line: expect.any(Number) }])
    const catalog = imported(river(manifest))
    expect(catalog.all('Event')).toHaveLength(3)
    expect(JSON.parse(writeManifests(catalog)[0].text)).toEqual(manifest)
  })
})

test('numbers keep their digits, and __proto__ is an ordinary id', () => {
  const text = `{"epoch": 18446744073709551615, "messagegroups": {"__proto__": {"messages": {"__proto__": {
    "envelopemetadata": {"type": {"value": "constructor"}}, "dataschemaformat": "Avro", "dataschema":
    {"type": "record", "name": "A", "fields": [{"name": "a", "type": "long", "default": 9223372036854775807, "max": 90.0}]}}}}}}`
  const catalog = imported(filesOf({ 'odd.xreg.json': text }))
  expect(catalog.get('Event', 'constructor')).toMatchObject({ group: '__proto__', schema: '__proto__' })
  expect(catalog.get('Schema', '__proto__')!.text).toContain('"default": 9223372036854775807')
  for (const found of catalog.resources()) expect(resource.parse(found)).toEqual(found)
  expect(writeManifests(catalog)[0].text.replace(/\s/g, '')).toBe(text.replace(/\s/g, ''))
})

test('earlier versions become history, in the order of their numbers', () => {
  const versions = Object.fromEntries(['v10', 'v2', 'v11'].map((id) => [id, { schema: record(id) }]))
  const manifest = { schemagroups: { g: { schemas: { s: { format: 'Avro', defaultversionid: 'v10', versions } } } } }
  const catalog = imported(river(manifest))
  expect(catalog.versionsOf('s').map(({ text }) => JSON.parse(text).name)).toEqual(['v2', 'v10'])
  expect(JSON.parse(writeManifests(catalog)[0].text)).toEqual(manifest)
})

describe('importing again', () => {
  test('keeps what a manifest cannot say', () => {
    const first = imported(river(), { owner: 'hydrology', brokers: { kafka: 'main' } })
    const published = first.apply([
      editOf({ ...first.get('Channel', 'river')!, retention: '7d' }),
      editOf({ ...first.get('Schema', 'river.Level')!, compatibility: 'FULL', tags: { id: ['pii'] } }),
    ])
    const { resources } = readFiles(river(), { published, owner: 'other', brokers: { kafka: 'other' } })
    expect(effectiveEdits(published, resources)).toEqual([])
  })

  test('makes a version of a changed schema, and exports the new manifest as it is', () => {
    const manifest = riverManifest()
    manifest.schemagroups.avro.schemas['river.Level'].versions[1].schema.doc = 'Changed.'
    const catalog = imported(river(manifest), { published: imported(river()) })
    expect(catalog.versionsOf('river.Level.avro')).toHaveLength(2)
    expect(JSON.parse(writeManifests(catalog)[0].text)).toEqual(manifest)
  })

  test('warns of what the manifest no longer has', () => {
    const manifest = riverManifest()
    manifest.messagegroups.alerts.messages.Alert.envelopemetadata.type.value = 'river.Warning'
    const { findings } = readFiles(river(manifest), { published: imported(river()) })
    expect(findings).toMatchObject([{ rule: 'xregistry/left-behind', resource: 'Event/river.Alert' }])
  })
})

test('names that another document has are qualified, in one import or two, and then stay', () => {
  const second = filesOf({ 'stream.xreg.json': riverManifest() })
  for (const catalog of [imported([...second, ...river()]), imported(second, { published: imported(river()) })]) {
    expect(catalog.get('Event', 'stream.river.Level')).toMatchObject({
      type: 'river.Level',
      schema: 'stream.river.Level',
    })
    expect(catalog.get('Channel', 'stream.river')).toMatchObject({ address: 'river' })
    expect(catalog.get('Event', 'river.Level')).toMatchObject({ xregistry })
    expect(effectiveEdits(catalog, readFiles(second, { published: catalog }).resources)).toEqual([])
    expect(writeManifests(catalog).map(({ text }) => JSON.parse(text))).toEqual([riverManifest(), riverManifest()])
  }
})
