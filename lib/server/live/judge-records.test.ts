import avro from 'avsc'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { Catalog } from '@/lib/model/catalog'
import { orders } from '@/lib/testing/orders'
import { judgeRecords } from './judge-records'
import { shares } from './recent-records'

const shop = orders()
const SECRET = 'hunter2-secret'
const order = { order_id: 'A-1', tenant_id: 't', total: 1, email: SECRET, note: null }
const schemas = [shop.schema, shop.withOptional('coupon')]
const versions = schemas.map(({ text }, index) => ({
  version: index + 1,
  id: index + 7,
  format: 'avro',
  text,
  references: [],
}))
const { entries } = Catalog.of([...shop.all, schemas[1]]).contents()
const catalog = Catalog.empty.including({ entries, versions: new Map([[shop.schema.name, versions]]) })

const framed = (id, bytes) => Buffer.concat([Buffer.from([0, 0, 0, 0, id]), bytes])
const encoded = (version) =>
  avro.Type.forSchema(JSON.parse(schemas[version - 1].text)).toBuffer({ ...order, coupon: '' })
const ENVELOPE = { ce_specversion: '1.0', ce_id: '1', ce_source: '/service/order', ce_type: shop.event.name }

function judged(changes, channel = shop.channel) {
  const { key, value, headers } = { key: 'A-1', value: framed(8, encoded(2)), headers: ENVELOPE, ...changes }
  const bytes = (given) => (given === null ? null : Buffer.from(given))
  const record = {
    partition: 2,
    offset: 40,
    key: bytes(key),
    value: bytes(value),
    headers: Object.entries(headers).map(([name, held]) => [name, bytes(held)]),
  }
  return judgeRecords(catalog, channel, [record])
}

const asJson = (data) => ({ value: JSON.stringify(data), headers: { ...ENVELOPE, 'content-type': 'application/json' } })

test.each([
  ['a good record', {}, [], 2],
  ['an older version', { value: framed(7, encoded(1)) }, [], 1],
  ['no envelope', { headers: {} }, ['no-envelope'], 2],
  ['an envelope with no id', { headers: { ...ENVELOPE, ce_id: '' } }, ['bad-envelope'], undefined],
  ['another type', { headers: { ...ENVELOPE, ce_type: SECRET } }, ['foreign-type'], undefined],
  ['another id', { value: framed(99, encoded(2)) }, ['foreign-schema'], undefined],
  ['plain text', { value: SECRET, headers: {} }, ['no-envelope', 'unnamed-schema'], undefined],
  ['a payload that is cut short', { value: framed(8, encoded(2).subarray(0, 9)) }, ['undecodable'], 2],
  ['a wrong type', asJson({ ...order, total: SECRET }), ['invalid'], undefined],
  ['another key', { key: SECRET }, ['wrong-key'], 2],
  ['no key', { key: null }, ['no-key'], 2],
])('%s', (_, changes, faults, version) => {
  const report = judged(changes)
  expect(report.faults.map(({ fault, at }) => [fault, at])).toEqual(
    faults.map((fault) => [fault, [{ partition: 2, offset: 40 }]]),
  )
  expect(report.conforming).toBe(faults.length === 0 ? 1 : 0)
  expect(report.versions).toEqual(
    version ? [{ schema: shop.schema.name, version, isLatest: version === 2, count: 1 }] : [],
  )
  expect(JSON.stringify(report)).not.toContain(SECRET)
})

test('a tombstone conforms only on a compacted channel', () => {
  const tombstone = { value: null, headers: {} }
  expect([judged(tombstone, { ...shop.channel, cleanup: 'compact' }).conforming, judged(tombstone).conforming]).toEqual(
    [1, 0],
  )
})

test('any bytes get a verdict that does not repeat them', () => {
  const noise = fc.uint8Array({ maxLength: 30 }).map((bytes) => Buffer.concat([bytes, Buffer.from(SECRET)]))
  const value = fc.oneof(
    noise,
    noise.map((bytes) => framed(8, bytes)),
  )
  const headers = fc.oneof(
    fc.constant({}),
    fc.constant(ENVELOPE),
    fc.constant({ 'content-type': 'application/cloudevents+json' }),
    fc.record({ __value_schema_id: noise }),
  )
  fc.assert(
    fc.property(fc.record({ key: noise, value, headers }), (record) => {
      const report = judged(record)
      expect(report.conforming).toBe(0)
      expect(JSON.stringify(report)).not.toContain(SECRET)
    }),
    { seed: 8, numRuns: 200 },
  )
})

test('a sample takes as many records as it may, and no more than a partition has', () => {
  const sum = (numbers) => numbers.reduce((total, number) => total + number, 0)
  fc.assert(
    fc.property(fc.nat(500), fc.array(fc.nat(200)), (total, sizes) => {
      const taken = shares(total, sizes)
      expect(sum(taken)).toBe(Math.min(total, sum(sizes)))
      expect(taken.every((share, index) => share <= sizes[index])).toBe(true)
    }),
    { seed: 8 },
  )
})
