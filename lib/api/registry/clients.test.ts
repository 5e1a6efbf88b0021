// The real clients, as they are shipped.

import { execFile, execFileSync } from 'node:child_process'
import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { promisify } from 'node:util'
import { create, createFileRegistry, fromBinary } from '@bufbuild/protobuf'
import { FileDescriptorSetSchema } from '@bufbuild/protobuf/wkt'
import * as confluent from '@confluentinc/schemaregistry'
import { SchemaRegistry, SchemaType } from '@kafkajs/confluent-schema-registry'
import { beforeAll, describe, expect, test } from 'vitest'
import { scratchFolder } from '@/lib/testing/command'
import { company } from '@/lib/testing/company'
import { hasPython, python } from '@/lib/testing/python'
import { proposalOf, registryClient, withOptional } from '@/lib/testing/registry'

const AVRO = withOptional('note')
const JSON_SCHEMA = JSON.stringify({
  title: 'Order',
  type: 'object',
  properties: { id: { type: 'string' } },
  required: ['id'],
})
const MONEY = 'syntax = "proto3";\npackage shop;\nmessage Money { int32 cents = 1; }\n'
const ORDER = `syntax = "proto3";
package shop;
import "dev.money.proto";
import "google/protobuf/timestamp.proto";
message Basket { repeated string skus = 1; }
// Somebody has paid.
message Order {
  string id = 1;
  Money total = 2;
  google.protobuf.Timestamp at = 3;
  map<string, int32> counts = 4;
  optional string note = 5;
}
`
const REFUND =
  'syntax = "proto3";\npackage shop;\n// Money goes back.\nmessage Refund {\n  string id = 1; // The order.\n  Why why = 2;\n  enum Why { UNKNOWN = 0; }\n}\n'

const staff = company({})
let token, url, descriptors
const { get } = registryClient(
  () => staff.instance.url,
  () => token,
)

beforeAll(async () => {
  ;({ token } = await staff.admin('POST /tokens', { name: 'producer', serviceRole: 'author' }))
  url = `${staff.instance.url}/registry`
  const folder = scratchFolder()
  for (const [name, text] of Object.entries({
    'dev.money.proto': MONEY,
    'order.proto': ORDER,
    'refund.proto': REFUND,
  })) {
    writeFileSync(join(folder, name), text)
  }
  descriptors = execFileSync(
    join(process.cwd(), 'node_modules/.bin/buf'),
    ['build', '--exclude-source-info', '-o', '-'],
    { cwd: folder },
  )
})

/** As an architect would write it, with its comments. */
async function approveRefunds(topic) {
  const schema = { kind: 'Schema', name: `${topic}-value`, owner: 'checkout', format: 'protobuf', text: REFUND }
  await staff.publish(await staff.approve(await staff.propose(staff.author, schema), staff.approver))
}

describe('@confluentinc/schemaregistry', () => {
  const { SerdeType, SchemaRegistryClient } = confluent
  const client = () =>
    new SchemaRegistryClient({
      baseURLs: [url],
      basicAuthCredentials: { credentialsSource: 'USER_INFO', userInfo: `js:${token}` },
    })
  const protobuf = (config, name) => {
    const registry = createFileRegistry(fromBinary(FileDescriptorSetSchema, descriptors))
    const serializer = new confluent.ProtobufSerializer(client(), SerdeType.VALUE, config)
    serializer.registry.add(registry.getMessage(name))
    return (topic, value) => serializer.serialize(topic, create(registry.getMessage(name), value))
  }

  test.each([
    ['AVRO', AVRO, confluent.AvroSerializer, confluent.AvroDeserializer],
    ['JSON', JSON_SCHEMA, confluent.JsonSerializer, confluent.JsonDeserializer],
  ])('sends and reads %s', async (schemaType, schema, Serializer, Deserializer) => {
    const topic = `dev.js-${schemaType}`
    await client().register(`${topic}-value`, { schemaType, schema })
    const sent = await new Serializer(client(), SerdeType.VALUE, { useLatestVersion: true }).serialize(topic, {
      id: 'A-1',
      note: null,
    })
    expect(await new Deserializer(client(), SerdeType.VALUE, {}).deserialize(topic, sent)).toMatchObject({ id: 'A-1' })
  })

  test('registers Protobuf with its imports, and reads it with no generated code', async () => {
    const order = { id: 'A-1', total: { cents: 5 }, at: { seconds: 7n }, counts: { a: 1 } }
    const sent = await protobuf({ autoRegisterSchemas: true }, 'shop.Order')('dev.js-proto', order)
    expect(
      await new confluent.ProtobufDeserializer(client(), SerdeType.VALUE, {}).deserialize('dev.js-proto', sent),
    ).toMatchObject(order)
    expect(await get('/subjects/dev.js-proto-value/versions/1/schema')).toContain('map<string, int32> counts = 4;')
  })

  test('finds an approved text by the descriptor of its generated code', async () => {
    await approveRefunds('js-refunds')
    const sent = await protobuf({ autoRegisterSchemas: false }, 'shop.Refund')('js-refunds', { id: 'A-1' })
    expect(sent.readInt32BE(1)).toBe((await get('/subjects/js-refunds-value/versions/1')).id)
  })

  test('administers a subject', async () => {
    const [admin, subject] = [client(), 'dev.js-admin']
    await admin.register(subject, { schema: AVRO })
    await admin.updateConfig(subject, { compatibility: confluent.Compatibility.FULL })
    expect(await admin.getConfig(subject)).toMatchObject({ compatibilityLevel: 'FULL' })
    expect(await admin.testSubjectCompatibility(subject, { schema: '"int"' })).toBe(false)
    expect(await admin.getAllSubjects()).toContain(subject)
    expect(await admin.deleteSubject(subject, false)).toEqual([1])
  })

  test('is told of the proposal, and gets the id once it is approved', async () => {
    const register = () => client().register('js-orders-value', { schema: AVRO })
    await staff.approve(await proposalOf(register()), staff.approver)
    expect(await register()).toBe((await get('/subjects/js-orders-value/versions/1')).id)
  })
})

describe('@kafkajs/confluent-schema-registry', () => {
  const client = () =>
    new SchemaRegistry({ host: url, auth: { username: 'kafkajs', password: token }, retry: { retries: 0 } })

  test.each([
    [SchemaType.AVRO, JSON.stringify({ ...JSON.parse(AVRO), namespace: 'shop' })],
    [SchemaType.JSON, JSON_SCHEMA],
    [SchemaType.PROTOBUF, REFUND],
  ])('sends and reads %s in production, after one review', async (type, schema) => {
    const subject = `kafkajs-${type}-value`
    const register = () => client().register({ type, schema }, { subject })
    await staff.approve(await proposalOf(register()), staff.approver)
    const { id } = await register()
    expect(await register()).toEqual({ id })
    expect(await client().getLatestSchemaId(subject)).toBe(id)
    expect(await client().getRegistryIdBySchema(subject, { type, schema })).toBe(id)
    expect(await client().decode(await client().encode(id, { id: 'A-1', note: null }))).toMatchObject({ id: 'A-1' })
  })
})

describe.skipIf(!hasPython)("Python's confluent-kafka", () => {
  const run = async (job) => {
    const script = join(import.meta.dirname, 'testing/python_client.py')
    const { error, ...result } = JSON.parse(
      (await promisify(execFile)(python, [script, JSON.stringify({ url, token, ...job })])).stdout,
    )
    if (error) throw new Error(error)
    return result
  }
  const ofProtobuf = (message) => ({ format: 'PROTOBUF', schema: descriptors.toString('base64'), message })

  test.each([
    ['AVRO', AVRO, false],
    ['AVRO', AVRO, true],
    ['JSON', JSON_SCHEMA, false],
  ])('sends and reads %s', async (format, schema, inHeader) => {
    const value = { id: 'A-1', note: 'Gift' }
    expect((await run({ topic: `dev.py-${format}`, format, schema, value, inHeader })).read).toEqual(value)
  })

  test('registers Protobuf with its imports, which another client then reads', async () => {
    const value = { id: 'A-1', total: { cents: 5 }, at: '2026-01-01T00:00:00Z' }
    const { sent, read } = await run({ topic: 'dev.py-proto', ...ofProtobuf('shop.Order'), value })
    expect(read).toEqual(value)
    const client = new confluent.SchemaRegistryClient({
      baseURLs: [url],
      bearerAuthCredentials: { credentialsSource: 'STATIC_TOKEN', token, logicalCluster: 'any', identityPoolId: 'any' },
    })
    const deserializer = new confluent.ProtobufDeserializer(client, confluent.SerdeType.VALUE, {})
    expect(await deserializer.deserialize('dev.py-proto', Buffer.from(sent, 'base64'))).toMatchObject({
      total: { cents: 5 },
    })
  })

  test('finds an approved text by the descriptor of its generated code', async () => {
    await approveRefunds('py-refunds')
    const job = {
      topic: 'py-refunds',
      ...ofProtobuf('shop.Refund'),
      value: { id: 'A-1' },
      config: { 'auto.register.schemas': false },
    }
    expect((await run(job)).read).toEqual({ id: 'A-1' })
  })

  test('is told of the proposal, and sends once it is approved', async () => {
    const job = { topic: 'py-orders', format: 'AVRO', schema: AVRO, value: { id: 'A-1', note: null } }
    await staff.approve(await proposalOf(run(job)), staff.approver)
    expect((await run(job)).read).toEqual(job.value)
  })
})
