import { describe } from 'vitest'
import { orders } from '@/lib/testing/orders'
import { testFindings } from './testing/rule-tester'

const { broker, channel, deadLetters, consumer, producing, consuming, without, plan } = orders()
const { deadLetter } = consumer.consumes[0]
const failing = (changes) => consuming({ deadLetter: { ...deadLetter, ...changes } })
const rekeyed = { ...channel, key: '{tenant_id}' }
const incomplete = { ...channel, replay: undefined, cleanup: undefined }

describe('topics and brokers', () =>
  testFindings([
    ...['replay', 'cleanup', 'retention', 'subjectNaming', 'delivery'].map((key) => [
      `no ${key}`,
      [{ ...channel, [key]: undefined }],
      ['topic/contract'],
    ]),
    ['partitions with no reason', [{ ...channel, partitions: { count: 12, reason: ' ' } }], ['topic/contract']],
    [
      'dead letters with no retention',
      [{ ...deadLetters, retention: undefined }],
      ['topic/contract', 'consumer/dead-letter'],
    ],
    [
      'filling in part of an imported contract',
      [{ ...incomplete, cleanup: 'delete' }],
      ['topic/contract (baseline)'],
      { given: [[incomplete]] },
    ],
    ['emptying more of one', [{ ...incomplete, retention: undefined }], ['topic/contract'], { given: [[incomplete]] }],
    ['one replica in sync', [{ ...channel, replication: { factor: 3, minInSync: 1 } }], ['topic/replication']],
    ['more in sync than there are', [{ ...channel, replication: { factor: 1, minInSync: 2 } }], ['topic/replication']],
    ['another key on an ordered channel', [rekeyed], ['topic/key-stable']],
    [
      "another key for one event's entry",
      [{ ...channel, events: [{ event: 'order.created', key: '{tenant_id}' }] }],
      ['topic/key-stable'],
    ],
    ['more partitions', [{ ...channel, partitions: { count: 24, reason: 'Growth.' } }], ['topic/key-stable']],
    ['another key, giving up the order with it', [{ ...rekeyed, ordering: 'none' }], ['topic/key-stable']],
    [
      'removing the field of the key',
      [without('order_id'), plan()],
      ['topic/key-stable', 'catalog/references (warning)'],
    ],
    ['another key with a plan', [rekeyed, plan({ from: 'Channel/orders.v1' })], []],
    [
      'another key where nothing is ordered',
      [{ ...rekeyed, ordering: 'none' }],
      [],
      { given: [[{ ...channel, ordering: 'none' }]] },
    ],
    ['high throughput with no alerts', [{ ...channel, highThroughput: true }], ['topic/capacity-alert']],
    [
      'high throughput with them',
      [{ ...channel, highThroughput: true, capacityAlerts: { diskPercent: 80, retentionPercent: 80 } }],
      [],
    ],
    ['no TLS', [{ ...broker, tls: false }], ['broker/tls']],
    [
      'none of this for MQTT',
      [incomplete, producing({}, { acks: 0 }), consuming({ deadLetter: undefined })],
      [],
      { given: [[{ ...broker, protocol: 'mqtt' }]] },
    ],
  ]))

describe('producers', () => {
  const strict = { ...channel, ordering: 'strict' }
  testFindings([
    ...['ALL', ' All ', -1, '-1'].map((acks) => [`acks=${JSON.stringify(acks)}`, [producing({}, { acks })], []]),
    ...[1, '0', 'leader'].map((acks) => [`acks=${acks}`, [producing({}, { acks })], ['producer/acks']]),
    [
      'nothing stated',
      [producing({ config: undefined, validation: 'evseal-runtime' })],
      ['producer/acks', 'producer/idempotence', 'producer/retries'],
    ],
    [
      'no idempotence on an ordered channel',
      [producing({}, { 'enable.idempotence': 'false' })],
      ['producer/idempotence'],
    ],
    [
      'none where nothing is ordered',
      [producing({}, { 'enable.idempotence': false })],
      [],
      { given: [[{ ...channel, ordering: 'none' }]] },
    ],
    [
      "settings under Spring Boot's names",
      [
        producing({
          config: {
            'spring.kafka.producer.acks': 'all',
            'spring.kafka.producer.properties.enable.idempotence': true,
            'spring.kafka.producer.properties.delivery.timeout.ms': 60_000,
            'spring.kafka.properties.auto.register.schemas': false,
          },
        }),
      ],
      [],
    ],
    ['an override that loosens acks', [producing({}, { 'producer.override.acks': 1 })], ['producer/acks']],
    ['no retries', [producing({}, { retries: 0 })], ['producer/retries']],
    ['retries past the delivery time', [producing({}, { 'delivery.timeout.ms': '120001' })], ['producer/retries']],
    ['retries for ever', [producing({}, { 'delivery.timeout.ms': 0 })], ['producer/retries']],
    ['strict order with several in flight', [strict], ['producer/in-flight']],
    ['strict order with one', [strict, producing({}, { 'max.in.flight.requests.per.connection': 1 })], []],
  ])
})

describe('consumers', () =>
  testFindings([
    ['no dead letters', [consuming({ deadLetter: undefined })], ['consumer/dead-letter']],
    ['dead letters back onto the topic', [failing({ channel: 'orders.v1' })], ['consumer/dead-letter']],
    ['a class left out', [failing({ classes: ['deserialization'] })], ['consumer/classification']],
    ['an alert that reaches nobody', [failing({ alert: { perMinute: 10 } })], ['consumer/dead-letter-alert']],
    [
      'a replay that skips classification',
      [failing({ replay: { ...deadLetter.replay, reclassify: false } })],
      ['consumer/replay'],
    ],
    [
      'a replay that pauses publishing',
      [failing({ replay: { ...deadLetter.replay, reconcile: false, pausePublishing: true } })],
      [],
    ],
    ['no lag alert', [consuming({ lagAlert: undefined })], ['consumer/lag-alert']],
    ['a reset that anyone may make', [consuming({ offsetReset: { policy: 'latest' } })], ['consumer/offset-reset']],
    ['a sink that is not idempotent', [consuming({ sinks: [{ name: 'mail' }] })], ['consumer/idempotent-sink']],
    [
      'the same under at-most-once',
      [consuming({ sinks: [{ name: 'mail' }] }), { ...channel, delivery: 'at-most-once' }],
      [],
    ],
  ]))
