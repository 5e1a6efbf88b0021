import { resourceToYaml } from '@/lib/interchange/catalog-files/resource-yaml'
import type { Resource, ResourceOf } from '@/lib/model/resource'

export const ORDER_FIELDS = [
  { name: 'order_id', type: 'string' },
  { name: 'tenant_id', type: 'string' },
  { name: 'total', type: 'int' },
  { name: 'email', type: 'string' },
  { name: 'note', type: ['null', 'string'], default: null },
]

export const avroText = (fields: object[]) => JSON.stringify({ type: 'record', name: 'Order', fields }, null, 2)

/**
 * A small catalog that meets every rule: checkout produces orders, and billing consumes them. Under another prefix it
 * shares only its teams, so that many tests can use one server.
 */
export function orders(prefix = '') {
  const named = (name: string) => ({ name: prefix + name, owner: 'checkout' })
  const topic = `${prefix}orders.v1`
  const placement = {
    domain: `${prefix}sales`,
    broker: `${prefix}main`,
    replication: { factor: 3, minInSync: 2 },
    retention: '7d',
    residency: 'eu',
    access: ['checkout', 'billing'],
  }

  const domain: ResourceOf<'Domain'> = { kind: 'Domain', ...named('sales') }
  const broker: ResourceOf<'Broker'> = {
    kind: 'Broker',
    ...named('main'),
    protocol: 'kafka',
    host: 'kafka.example.com:9093',
    tls: true,
    authentication: 'scram-sha-512',
  }
  const schema: ResourceOf<'Schema'> = {
    kind: 'Schema',
    ...named('orders.v1-value'),
    format: 'avro',
    text: avroText(ORDER_FIELDS),
    tags: { tenant_id: ['security'], email: ['pii'] },
  }
  const event: ResourceOf<'Event'> = {
    kind: 'Event',
    ...named('order.created'),
    source: '/service/order',
    subject: '{order_id}',
    schema: schema.name,
  }
  const channel: ResourceOf<'Channel'> = {
    kind: 'Channel',
    ...named('orders.v1'),
    ...placement,
    events: [event.name],
    key: '{order_id}',
    subjectNaming: 'topic',
    partitions: { count: 12, reason: 'One consumer handles a twelfth of the peak.' },
    cleanup: 'delete',
    replay: 'Within the retention period.',
    delivery: 'at-least-once',
    ordering: 'per-key',
    maxDeliveryTime: '2m',
  }
  const deadLetters: ResourceOf<'Channel'> = {
    kind: 'Channel',
    ...named('orders.v1.dlq'),
    ...placement,
    deadLettersOf: topic,
  }
  const config = {
    acks: 'all',
    'enable.idempotence': true,
    'delivery.timeout.ms': 120_000,
    'auto.register.schemas': false,
  }
  const producer: ResourceOf<'Service'> = {
    kind: 'Service',
    ...named('order-api'),
    domain: domain.name,
    produces: [{ channel: topic, config, validation: 'registry-serializer' }],
  }
  const consumer: ResourceOf<'Service'> = {
    kind: 'Service',
    ...named('invoicing'),
    owner: 'billing',
    domain: domain.name,
    consumes: [
      {
        channel: topic,
        fields: ['order_id', 'total'],
        sinks: [{ name: 'invoices', idempotent: true }],
        lagAlert: { above: 10_000, notify: 'billing' },
        offsetReset: { policy: 'earliest', allowed: ['billing'] },
        deadLetter: {
          channel: deadLetters.name,
          classes: ['deserialization', 'schema-mismatch', 'business-rule'],
          alert: { perMinute: 10, notify: 'billing' },
          replay: {
            runbook: 'https://wiki.example.com/replay',
            dedupeKey: 'order_id',
            reclassify: true,
            reconcile: true,
          },
        },
      },
    ],
  }
  const teams: Resource[] = [
    { kind: 'Team', name: 'checkout' },
    { kind: 'Team', name: 'billing' },
  ]

  return {
    domain,
    broker,
    schema,
    event,
    channel,
    deadLetters,
    producer,
    consumer,
    all: [...teams, domain, broker, schema, event, channel, deadLetters, producer, consumer],

    withFields: (fields: object[], settings = {}): typeof schema => ({
      ...schema,
      text: avroText(fields),
      ...settings,
    }),
    withField: (field: object, settings = {}): typeof schema => ({
      ...schema,
      text: avroText([...ORDER_FIELDS, field]),
      ...settings,
    }),
    withOptional: (name: string): typeof schema => ({
      ...schema,
      text: avroText([...ORDER_FIELDS, { name, type: 'string', default: '' }]),
    }),
    without: (name: string): typeof schema => ({
      ...schema,
      text: avroText(ORDER_FIELDS.filter((field) => field.name !== name)),
      tags: Object.fromEntries(Object.entries(schema.tags!).filter(([path]) => path !== name)),
    }),
    producing: (changes: object, settings = {}): typeof producer => ({
      ...producer,
      produces: [{ ...producer.produces![0], config: { ...config, ...settings }, ...changes }],
    }),
    consuming: (changes: object): typeof consumer => ({
      ...consumer,
      consumes: [{ ...consumer.consumes![0], ...changes }],
    }),
    /** A complete plan for a change to the schema. */
    plan: (changes = {}): ResourceOf<'MigrationPlan'> => ({
      kind: 'MigrationPlan',
      ...named('plan'),
      from: `Schema/${schema.name}`,
      steps: ['Consumers first.'],
      consumers: [{ service: consumer.name, part: 'Adapt.' }],
      sunset: '2099-01-01',
      rehearsal: 'https://ci.example.com/1',
      ...changes,
    }),
  }
}

/** Resources as catalog files, with each schema's text in a file of its own. */
export function asFiles(resources: Resource[]) {
  return resources.flatMap((resource) => {
    const yaml = resourceToYaml(resource)
    const path = `${resource.kind}.${resource.name}.yaml`
    if (resource.kind !== 'Schema') return [{ path, text: yaml }]
    const file = `${resource.name}.avsc`
    return [
      { path, text: `${yaml}file: ${file}\n` },
      { path: file, text: resource.text },
    ]
  })
}
