import { expect, test } from 'vitest'
import { Catalog } from '@/lib/model/catalog'
import { editOf } from '@/lib/model/edit'
import { draftSchemas } from './draft-schemas'
import { recordPaths, recordsOf } from './observation'
import { addressVariables } from './rows'
import { UpstreamMapping } from './upstream-mapping'

const rowOf = (id, body) => ({
  id,
  transport: 'mqtt',
  samples: [{ origin: 'a test', at: '2030-01-01T00:00:00Z', body }],
})

test('bare values on a topic become records, keyed by what the topic says', () => {
  const row = rowOf('gauges/{gaugeId}/flow', [21.5, 22])
  const { structure, avro, keys } = draftSchemas(row, 'rivers.flow', 'gauge_id')
  expect(keys).toEqual(['gauge_id', 'value'])
  expect(JSON.parse(structure)).toMatchObject({
    properties: { gauge_id: { type: 'string', altnames: { upstream: 'gaugeId' } }, value: { type: 'double' } },
    required: ['gauge_id', 'value'],
  })
  expect(JSON.parse(avro).fields.map(({ name }) => name)).toEqual(['gauge_id', 'value'])

  const schema = { kind: 'Schema', name: 'flow', format: 'json-structure', text: structure }
  const mapping = new UpstreamMapping(Catalog.empty.apply([editOf(schema)]), schema)
  const refused = (record) => mapping.problemsIn(record, addressVariables(row)).map(({ pointer }) => pointer)
  expect(recordsOf(row).flatMap(refused)).toEqual([])
  expect(refused({ value: 'high', gaugeId: 17 })).toEqual(['/value', '/gauge_id'])
})

test('a key may lie in a nested object that every record has', () => {
  const features = [
    { type: 'Feature', properties: { stationId: 'a', level: null }, place: { id: 1 } },
    { type: 'Feature', properties: { stationId: 'b', level: 2 } },
  ]
  expect(draftSchemas(rowOf('GET /levels', features), 'rivers.level').keys).toEqual(['type', 'properties.station_id'])
})

test('a single record may be taken out of its envelope', () => {
  const row = rowOf('GET /stop', { code: 200, data: { entry: { id: 'a', place: { x: 1 } } } })
  expect(recordPaths(row)).toEqual(['data', 'data.entry'])
  expect(draftSchemas({ ...row, records: 'data.entry' }, 'transit.stop').keys).toEqual(['id', 'place.x'])
})
