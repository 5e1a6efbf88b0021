import { fromJson, toJson } from '@bufbuild/protobuf'
import * as confluent from '@confluentinc/schemaregistry'
import { CloudEvent, Kafka } from 'cloudevents'
import { describe, expect, test } from 'vitest'
import { bufCompile } from '@/lib/formats/protobuf/testing/buf-oracle'
import { contractFor, endsOf, ORDER, ORDERS, TYPE } from './testing/contracts'

const { SerdeType, SchemaRegistryClient, HeaderSchemaIdSerializer } = confluent
const naming = { subjectNameStrategy: () => 'orders-value' }

describe.each([
  ['avro', 'Avro'],
  ['json-schema', 'Json'],
  ['protobuf', 'Protobuf'],
])("Confluent's serializers for %s", (format, name) => {
  test.each(['prefix', 'header'])('read and write the same records, with the id as a %s', async (wireFormat) => {
    const client = SchemaRegistryClient.newClient({ baseURLs: ['mock://'] })
    const contract = contractFor(format, [ORDERS[format]])
    const [version] = contract.schemas[0].versions
    const type = format === 'protobuf' && bufCompile({ 'order.proto': ORDERS.protobuf }).getMessage('shop.Order')
    if (!type) await client.register('orders-value', { schemaType: name.toUpperCase(), schema: version.source.text })
    const serializer = new confluent[`${name}Serializer`](client, SerdeType.VALUE, {
      ...naming,
      ...(type ? { autoRegisterSchemas: true } : { useLatestVersion: true }),
      ...(wireFormat === 'header' && { schemaIdSerializer: HeaderSchemaIdSerializer }),
    })
    if (type) serializer.registry.add(type)
    const headers = {}
    const value = await serializer.serialize('orders', type ? fromJson(type, ORDER) : ORDER, headers)
    const { id, guid } = await client.getLatestSchemaMetadata('orders-value')
    Object.assign(version, { id, guid })

    const { publish, consumer } = endsOf(contract, { wireFormat })
    expect(await consumer.read({ value, headers })).toEqual({ type: TYPE, data: ORDER })
    const ours = await publish(ORDER)
    expect(ours.value).toEqual(value)
    expect(ours.headers).toMatchObject(headers)
    const read = await new confluent[`${name}Deserializer`](client, SerdeType.VALUE, naming).deserialize(
      'orders',
      ours.value,
      ours.headers,
    )
    expect(type ? toJson(type, read, { useProtoFieldName: true }) : JSON.parse(JSON.stringify(read))).toEqual(ORDER)
  })
})

test('a Protobuf record is read without indexes, and refused with those of another message', async () => {
  const { publish, consumer } = endsOf(contractFor('protobuf', [ORDERS.protobuf]))
  const { value } = await publish(ORDER)
  const withIndexes = (...indexes) => ({
    value: Buffer.concat([value.subarray(0, 5), Buffer.from(indexes), value.subarray(7)]),
  })
  expect((await consumer.read(withIndexes())).data).toEqual(ORDER)
  for (const indexes of [[0], [4, 2, 0]])
    await expect(consumer.read(withIndexes(...indexes))).rejects.toThrow('another message than Order')
})

describe.each(['binary', 'structured'])('the cloudevents package, in %s mode', (mode) => {
  const contract = contractFor('json-schema', [ORDERS['json-schema']], {
    event: { subject: '{order_id}', usesRegistry: false },
  })
  const attributes = {
    id: 'e-1',
    type: TYPE,
    source: '/shop',
    subject: 'A-1',
    time: '2026-03-14T09:26:53.000Z',
    tenant: 'acme',
  }

  test('reads ours', async () => {
    const { key, value, headers } = await endsOf(contract, { mode }).publish(ORDER, {
      ...attributes,
      extensions: { tenant: 'acme' },
    })
    const event = Kafka.toEvent({ key, value: value.toString(), body: value.toString(), headers })
    expect(event.validate()).toBe(true)
    expect({ ...event, data: event.data }).toMatchObject({ ...attributes, data: ORDER })
  })

  test('writes what we read', async () => {
    const { value, headers } = Kafka[mode](
      new CloudEvent({ ...attributes, datacontenttype: 'application/json', data: ORDER }),
    )
    const record = { value: typeof value === 'string' ? value : JSON.stringify(value), headers }
    expect(await endsOf(contract).consumer.read(record)).toMatchObject({ ...attributes, data: ORDER })
  })
})

test('and its data_base64 is our Avro', async () => {
  const { publish, consumer } = endsOf(contractFor('avro', [ORDERS.avro]), { mode: 'structured' })
  const ours = new CloudEvent(JSON.parse((await publish(ORDER)).value))
  const theirs = new CloudEvent({
    type: TYPE,
    source: '/shop',
    datacontenttype: 'application/avro',
    data: Buffer.from(ours.data_base64, 'base64'),
  })
  expect((await consumer.read(Kafka.structured(theirs))).data).toEqual(ORDER)
})
