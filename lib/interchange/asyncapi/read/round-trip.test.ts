import { expect, test } from 'vitest'
import { Catalog } from '@/lib/model/catalog'
import { keyOf } from '@/lib/model/keys'
import { checkFiles } from '../../check-files'
import { readFiles } from '../../read-files'
import { imported, shopFiles } from '../../testing/catalogs'
import { changesBy, exported } from '../testing/documents'

const shop = imported(shopFiles())
const files = exported(shop)
const fileOf = (name) => files.find(({ path }) => path === `${name}.asyncapi.yaml`)!

test("the shop's documents change nothing in the shop, together or one at a time", () => {
  expect(changesBy(files, shop)).toEqual([])
  for (const file of files) expect(changesBy([file], shop), file.path).toEqual([])
})

test('they give an empty catalog the same brokers, events, channels, schemas and traffic', () => {
  const copy = imported(files)
  const kept = {
    Broker: 'protocol host authentication tokenUrl description',
    Schema: 'format text draft references',
    Event: 'type description source subject schema contentType examples',
    Channel: 'description broker address events messages deadLettersOf key subjectNaming replication retention cleanup',
    Service: 'description',
  }
  for (const [kind, keys] of Object.entries(kept)) {
    const facts = (catalog) =>
      Object.fromEntries(catalog.all(kind).map((one) => [keyOf(one), keys.split(' ').map((key) => one[key])]))
    expect(facts(copy)).toEqual(facts(shop))
  }
  expect(exported(copy)).toEqual(files.filter(({ path }) => !path.startsWith('domains/')))
})

test('an edited payload counts, and not the original that the export carries', () => {
  const { path, text } = fileOf('services/order-service')
  const edited = { path, text: text.replace('name: total_cents', 'name: sum_cents') }
  const [{ was, resource }, ...others] = changesBy([edited], shop)
  expect(others).toEqual([])
  expect(resource).toEqual({ ...was, text: expect.stringContaining('sum_cents') })
  expect(resource.tags).toBeDefined()
  // The other documents still have the old payload.
  expect(changesBy([edited, ...files.filter((file) => file.path !== path)], shop)).toEqual([{ was, resource }])
})

test('a changed binding keeps what a document cannot say', () => {
  const { path, text } = fileOf('channels/shop.orders.placed')
  const edited = text.replace('partitions: 12', 'partitions: 24').replace('2592000000', '3600000')
  const was = shop.get('Channel', 'shop.orders.placed')!
  const resource = { ...was, partitions: { ...was.partitions, count: 24 }, retention: '1h' }
  expect(changesBy([{ path, text: edited }], shop)).toEqual([{ was, resource }])
})

test("a consumer's copy of a payload does not replace the producer's", () => {
  const { path, text } = fileOf('services/lakehouse-loader')
  const edited = [{ path, text: text.replace('name: total_cents', 'name: sum_cents') }]
  expect(changesBy(edited, shop)).toEqual([])
  expect(readFiles(edited, { published: shop }).findings.map(({ rule }) => rule)).toEqual(['asyncapi/conflict'])
})

test('a consumer that leaves a channel does not take the channel with it', () => {
  const base = fileOf('services/search-indexer')
  const left = { ...base, text: 'asyncapi: 3.0.0\ninfo: { title: search-indexer }' }
  const { edits } = checkFiles({ files: [left], baseFiles: [base] }, shop, new Date())
  expect(edits.map(({ key }) => key)).toEqual(['Service/search-indexer'])
})

test('odd names, wildcards, bare messages and what differs on one channel come back', () => {
  const [first, second] = ['__proto__', 'a/b 注文']
  const catalog = Catalog.of([
    { kind: 'Broker', name: second, protocol: 'mqtt', host: '{host}:1', authentication: 'api-key' },
    { kind: 'Schema', name: first, format: 'avro', text: '"string"' },
    { kind: 'Schema', name: second, format: 'json-schema', draft: 'draft-04', text: '{"type":"integer"}' },
    {
      kind: 'Event',
      name: first,
      type: 'x.y',
      schema: first,
      subject: 's',
      contentType: 'text/plain',
      lifecycle: 'deprecated',
    },
    { kind: 'Channel', name: first, broker: second, address: 'a/+/{b.c}/#', events: [first] },
    { kind: 'Channel', name: 'unknown', broker: second, address: '' },
    {
      kind: 'Channel',
      name: second,
      broker: second,
      events: [{ event: first, schema: second, subject: '{t}' }],
      messages: [{ name: 'bare', schema: second, description: 'No envelope.' }],
    },
  ])
  expect(changesBy(exported(catalog), catalog)).toEqual([])
  expect(new Set(imported(exported(catalog)).resources())).toEqual(new Set(catalog.resources()))
})
