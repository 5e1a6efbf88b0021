import { execFileSync } from 'node:child_process'
import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { parse } from 'yaml'
import { readProperties } from '@/lib/interchange/catalog-files/properties'
import { Catalog } from '@/lib/model/catalog'
import { scratchFolder } from '@/lib/testing/command'
import { orders } from '@/lib/testing/orders'
import { findProgram } from '@/lib/testing/programs'
import { writeKafkaFiles } from './kafka-files'

const shop = orders()
const filesOf = (form, ...changed) =>
  Object.fromEntries(writeKafkaFiles(Catalog.of([...shop.all, ...changed]), form).map(({ path, text }) => [path, text]))
const settingsOf = (text) =>
  Object.fromEntries(Array.from(readProperties(text), ([name, { value }]) => [name, String(value)]))
const producing = (config) => ({ ...shop.producer, produces: [{ channel: 'orders.v1', config }] })
const PRODUCER = 'order-api/orders.v1.producer.properties'

test('properties state the contract, and take credentials from the environment', () => {
  const files = filesOf('properties')
  expect(Object.keys(files)).toEqual([PRODUCER, 'invoicing/orders.v1.consumer.properties'])
  expect(settingsOf(files[PRODUCER])).toMatchObject({
    'bootstrap.servers': 'kafka.example.com:9093',
    'security.protocol': 'SASL_SSL',
    'sasl.mechanism': 'SCRAM-SHA-512',
    'sasl.jaas.config': expect.stringMatching(
      /ScramLoginModule required username="\$\{env:KAFKA_USERNAME\}" password=.*;$/,
    ),
    acks: 'all',
    'enable.idempotence': 'true',
    'auto.register.schemas': 'false',
    'value.serializer': 'io.confluent.kafka.serializers.KafkaAvroSerializer',
  })
  expect(settingsOf(Object.values(files)[1])).toMatchObject({
    'group.id': '${env:KAFKA_GROUP_ID}',
    'auto.offset.reset': 'earliest',
    'enable.auto.commit': 'false',
  })
})

test("a framework's spelling becomes Kafka's, and a producer cannot state another broker", () => {
  const config = {
    'spring.kafka.producer.acks': 1,
    'producer.buffer.memory': 5,
    'spring.main.lazy': true,
    'bootstrap.servers': 'elsewhere',
  }
  const settings = settingsOf(filesOf('properties', producing(config))[PRODUCER])
  expect(settings).toMatchObject({
    acks: '1',
    'enable.idempotence': 'false',
    'buffer.memory': '5',
    'bootstrap.servers': 'kafka.example.com:9093',
  })
  expect(Object.keys(settings).filter((name) => /spring|producer/.test(name))).toEqual([])
})

test('any value is read back as it was, and none becomes a setting or a variable', () => {
  const names = Object.keys(settingsOf(filesOf('properties', producing({ 'client.id': 'a' }))[PRODUCER]))
  const value = fc.string({ unit: fc.constantFrom(' ', '\n', '\\', '=', '#', 'é', '😀', 'a', '$', '{') })
  const property = fc.property(value, (text) => {
    const settings = settingsOf(filesOf('properties', producing({ 'client.id': text }))[PRODUCER])
    expect(settings['client.id']).toBe(text.includes('${') ? undefined : text.trim())
    expect(names).toEqual(expect.arrayContaining(Object.keys(settings)))
  })
  fc.assert(property, { seed: 3, numRuns: 200 })
})

test('a KafkaTopic has what the channel states, under a name that Kubernetes takes', () => {
  const odd = ['Orders_EU', 'orders_eu'].map((name) => ({
    kind: 'Channel',
    name,
    broker: 'main',
    retention: 'forever',
  }))
  const others = [
    { kind: 'Channel', name: 'twin', address: 'orders.v1', broker: 'main' },
    { kind: 'Channel', name: 'by-tenant', address: 'orders.{tenant}', broker: 'main' },
    { kind: 'Channel', name: 'sensors', protocol: 'mqtt' },
  ]
  const [topic, deadLetters, ...rest] = Object.values(filesOf('strimzi', ...odd, ...others)).map((text) => parse(text))
  expect(topic).toEqual({
    apiVersion: 'kafka.strimzi.io/v1',
    kind: 'KafkaTopic',
    metadata: { name: 'orders.v1', labels: { 'strimzi.io/cluster': 'main' } },
    spec: {
      topicName: 'orders.v1',
      partitions: 12,
      replicas: 3,
      config: { 'retention.ms': 604_800_000, 'cleanup.policy': 'delete', 'min.insync.replicas': 2 },
    },
  })
  expect(deadLetters.spec).not.toHaveProperty('partitions')
  expect(rest.map(({ spec }) => spec)).toEqual(
    odd.map(({ name }) => ({ topicName: name, config: { 'retention.ms': -1 } })),
  )
  expect(new Set(rest.map(({ metadata }) => /^orders-eu-\w{8}$/.exec(metadata.name)[0])).size).toBe(2)
})

describe.skipIf(!findProgram('promtool'))('promtool', () => {
  const team = 'a "team" {{ 1 }} \\'
  const [consumption] = shop.consumer.consumes
  const consumer = {
    ...shop.consumer,
    consumes: [
      { ...consumption, group: team, lagAlert: { above: 100, notify: team } },
      { ...consumption, group: 'second', lagAlert: { above: 100, notify: team } },
    ],
  }
  const channel = { ...shop.channel, capacityAlerts: { diskPercent: 80, retentionPercent: 90 } }

  function promtool(...args) {
    const folder = scratchFolder()
    writeFileSync(join(folder, 'rules.yaml'), filesOf('prometheus', consumer, channel)['main.rules.yaml'])
    if (args.length === 0)
      return String(execFileSync('promtool', ['check', 'rules', '--lint-fatal', 'rules.yaml'], { cwd: folder }))
    const [series, checks] = args
    const tests = [{ interval: '1m', input_series: series, alert_rule_test: checks }]
    writeFileSync(join(folder, 'test.yaml'), JSON.stringify({ rule_files: ['rules.yaml'], tests }))
    return String(execFileSync('promtool', ['test', 'rules', 'test.yaml'], { cwd: folder }))
  }

  test('accepts the rules', () => expect(promtool()).toContain('SUCCESS: 7 rules found'))

  test('fires once for two replicas when the lag stays high, and when the broker is unknown', () => {
    const labels = { broker: 'main', channel: 'orders.v1', service: 'invoicing', group: team }
    const matchers = Object.entries(labels).map(([name, value]) => `${name}=${JSON.stringify(value)}`)
    const series = [
      ...['a', 'b'].map((replica) => ({
        series: `evseal_consumer_lag_records{${matchers},instance="${replica}"}`,
        values: '100x9 101x9',
      })),
      { series: 'evseal_broker_up{broker="main"}', values: '1x9 0x9' },
      { series: 'evseal_unread_thresholds{broker="main"}', values: '0x9 2x9' },
    ]
    const lag = {
      exp_labels: { ...labels, team, severity: 'warning', contract: 'Service/invoicing' },
      exp_annotations: { summary: 'invoicing is 101 records behind on orders.v1.' },
    }
    const unknown = {
      exp_labels: { broker: 'main', team: 'checkout', severity: 'warning' },
      exp_annotations: { summary: 'evseal cannot read main, so none of its thresholds is being checked.' },
    }
    const unread = {
      ...unknown,
      exp_annotations: {
        summary: 'main refuses or fails to give a figure, so some of its thresholds are not being checked.',
      },
    }
    const checks = Object.entries({ ConsumerLag: lag, BrokerUnknown: unknown, ThresholdsUnread: unread }).flatMap(
      ([alertname, alert]) => [
        { alertname, eval_time: '9m', exp_alerts: [] },
        { alertname, eval_time: '16m', exp_alerts: [alert] },
      ],
    )
    expect(promtool(series, checks)).toContain('SUCCESS')
  })
})
