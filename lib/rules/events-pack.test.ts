import { describe, expect, test } from 'vitest'
import { Catalog } from '@/lib/model/catalog'
import { judgeAlone } from '@/lib/review/judge'
import { avroText, ORDER_FIELDS, orders } from '@/lib/testing/orders'
import { assessOn, NOW, published, testFindings } from './testing/rule-tester'

const {
  all,
  broker,
  schema,
  event,
  channel,
  deadLetters,
  consumer,
  withField,
  withFields,
  withOptional,
  without,
  producing,
  consuming,
  plan,
} = orders()
const changing = (name, changes, settings) =>
  withFields(
    ORDER_FIELDS.map((field) => (field.name === name ? { ...field, ...changes } : field)),
    settings,
  )
const jsonSchema = (properties) => ({
  ...schema,
  format: 'json-schema',
  tags: undefined,
  text: JSON.stringify({ type: 'object', properties }),
})
const order = { order_id: 'A-1', tenant_id: 't', total: 1, email: 'a@example.com', note: null }
const v2 = { ...channel, name: 'orders.v2' }
const moveToV2 = plan({ from: 'Channel/orders.v1', to: 'Channel/orders.v2' })
const otherDomain = [
  { kind: 'Domain', name: 'finance', owner: 'billing' },
  { ...consumer, domain: 'finance' },
]

test('the orders catalog meets every rule', () => {
  expect(judgeAlone(Catalog.of(all), NOW)).toEqual([])
})

describe('envelope and schema', () =>
  testFindings([
    ['no source', [{ ...event, source: undefined }], ['envelope/cloudevents']],
    ['a source with a space', [{ ...event, source: '/order service' }], ['envelope/cloudevents']],
    ['a source that is a template', [{ ...event, source: 'urn:shop:{tenant_id}' }], []],
    ['a content type that is none', [{ ...event, contentType: 'avro' }], ['envelope/cloudevents']],
    ['an example that fits', [{ ...event, examples: [{ data: order }] }], []],
    [
      'an example that does not',
      [{ ...event, examples: [{ data: { ...order, total: 'one' } }] }],
      ['envelope/cloudevents'],
    ],
    ['a message with no envelope', [{ ...channel, messages: [{ name: 'raw' }] }], ['envelope/cloudevents']],
    ['text that is no schema', [{ ...schema, text: '{' }], ['schema/valid']],
    [
      'a type that nothing defines',
      [{ ...withField({ name: 'price', type: 'Money' }), name: 'other' }],
      ['schema/valid'],
    ],
    [
      'an event on a channel with no schema',
      [
        { ...event, name: 'bare', schema: undefined, contentType: 'text/plain' },
        { ...channel, events: [event.name, 'bare'] },
      ],
      ['schema/registered'],
    ],
  ]))

describe('producer/validates', () =>
  testFindings([
    ['no validation', [producing({ validation: undefined })], ['producer/validates']],
    [
      'a serializer that is silent on registering',
      [producing({ config: { acks: 'all', 'enable.idempotence': true, 'delivery.timeout.ms': 1 } })],
      ['producer/validates'],
    ],
    [
      'registering switched on',
      [producing({ validation: 'evseal-runtime' }, { 'auto.register.schemas': 'TRUE' })],
      ['producer/validates'],
    ],
    [
      'JSON with validation on',
      [producing({}, { 'json.fail.invalid.schema': true })],
      [],
      { given: [[jsonSchema({ order_id: {}, total: {} })]] },
    ],
    [
      'JSON with it off',
      [producing({}, { 'linger.ms': 5 })],
      ['producer/validates (baseline)'],
      { given: [[jsonSchema({ order_id: {}, total: {} })]] },
    ],
  ]))

describe('evolution', () => {
  const required = { name: 'currency', type: 'string' }
  const stamp = (logicalType) => withField({ name: 'at', type: { type: 'long', logicalType }, default: 0 })
  const currencyAs = (field) => withField({ ...required, ...field })

  testFindings([
    ['NONE', [{ ...schema, compatibility: 'NONE' }], ['evolution/level']],
    ['an optional field', [withOptional('coupon')], []],
    ['a field with no default', [withField(required)], ['evolution/compatible']],
    [
      'the same under FORWARD',
      [withField(required, { compatibility: 'FORWARD' })],
      [],
      { given: [[{ ...schema, compatibility: 'FORWARD' }]] },
    ],
    [
      'the same, loosening the level with it',
      [withField(required, { compatibility: 'FORWARD' })],
      ['evolution/compatible'],
    ],
    [
      'the same under an imported NONE',
      [withField(required, { compatibility: 'NONE' })],
      ['evolution/compatible', 'evolution/level (baseline)'],
      { given: [[{ ...schema, compatibility: 'NONE' }]] },
    ],
    [
      'a break in two steps, while retention holds the first version',
      [currencyAs({})],
      ['evolution/compatible'],
      { given: [[currencyAs({ default: 'EUR' })]] },
    ],
    [
      'the same once retention has passed',
      [currencyAs({})],
      [],
      { given: [[currencyAs({ default: 'EUR' })]], now: new Date('2030-07-01') },
    ],
    [
      'the same while a consumer still reads with the first',
      [currencyAs({})],
      ['evolution/compatible'],
      { given: [[currencyAs({ default: 'EUR' }), consuming({ version: 1 })]], now: new Date('2030-07-01') },
    ],
    [
      'the same, shortening retention with it',
      [currencyAs({}), { ...channel, retention: '1s' }, { ...deadLetters, retention: '1s' }],
      ['evolution/compatible'],
      { given: [[currencyAs({ default: 'EUR' })]], now: new Date('2030-06-02') },
    ],
    [
      'a break by pointing the event at another schema',
      [
        { ...withField(required), name: 'other' },
        { ...event, schema: 'other' },
      ],
      ['evolution/compatible'],
    ],
    [
      'a break in a second event of the same type',
      [
        { ...withField(required), name: 'other' },
        { ...event, name: 'twin', type: event.name, schema: 'other' },
        { ...channel, events: [event.name, 'twin'] },
      ],
      ['evolution/compatible'],
    ],
    [
      'a break by giving a neighbour that type',
      [{ ...event, name: 'twin', type: event.name, schema: 'other' }],
      ['evolution/compatible'],
      {
        given: [
          [
            { ...withField(required), name: 'other' },
            { ...event, name: 'twin', schema: 'other' },
            { ...channel, events: [event.name, 'twin'] },
          ],
        ],
      },
    ],
    [
      'a break in an alternate schema of the same format',
      [
        { ...withField(required), name: 'other' },
        { ...event, alternateSchemas: ['other'] },
      ],
      ['evolution/compatible'],
    ],
    [
      "a break by overriding the channel's entry",
      [
        { ...withField(required), name: 'other' },
        { ...channel, events: [{ event: event.name, schema: 'other' }] },
      ],
      ['evolution/compatible'],
    ],
    [
      'a version after one that cannot be read',
      [schema],
      ['evolution/undecided'],
      { given: [[{ ...schema, text: '{' }]] },
    ],
    [
      'milliseconds read as microseconds',
      [stamp('timestamp-micros'), plan()],
      ['evolution/meaning', 'evolution/rename-or-retype'],
      { given: [[stamp('timestamp-millis')]] },
    ],
    ['a promotion with no plan', [changing('total', { type: 'long' })], ['evolution/rename-or-retype']],
    ['a promotion with a plan', [changing('total', { type: 'long' }), plan()], []],
    [
      'a retype that breaks, plan or not',
      [changing('total', { type: 'string' }), plan()],
      ['evolution/compatible', 'evolution/rename-or-retype'],
    ],
    ['a rename with an alias and a plan', [changing('note', { name: 'remark', aliases: ['note'] }), plan()], []],
    [
      'a rename with no alias',
      [changing('note', { name: 'notes' }), plan()],
      ['evolution/meaning', 'evolution/rename-or-retype'],
    ],
    ['a removal with no plan', [without('note')], ['evolution/migration-plan']],
    ['a removal with one', [without('note'), plan()], []],
    [
      'a removal under an old plan for another field',
      [without('note')],
      ['evolution/migration-plan'],
      { given: [[plan({ fields: ['total'] })]] },
    ],
    ['a removal under an old plan for it', [without('note')], [], { given: [[plan({ fields: ['note'] })]] }],
    [
      'a plan that forgets a consumer',
      [without('total'), plan({ consumers: [] })],
      ['evolution/migration-plan', 'catalog/references (warning)'],
    ],
    ['a plan with no trial run', [without('note'), plan({ rehearsal: undefined })], ['evolution/rehearsed']],
    ['a new channel version with no plan', [v2], ['evolution/migration-plan']],
    ['a new channel version with one', [v2, moveToV2], []],
    [
      'the rollout order that is proved',
      [changing('total', { type: 'long' }), plan()],
      [],
      { rollout: { [schema.name]: 'consumers-first' } },
    ],
    [
      'the other order',
      [changing('total', { type: 'long' }), plan()],
      ['evolution/rollout-order'],
      { rollout: { [schema.name]: 'producers-first' } },
    ],
  ])

  test('a schema that follows a changed reference is checked, and its owner signs', () => {
    const money = (fields) => ({
      kind: 'Schema',
      name: 'money',
      owner: 'billing',
      format: 'avro',
      text: avroText(fields).replace('Order', 'Money'),
      compatibility: 'FORWARD',
    })
    const cents = { name: 'cents', type: 'long' }
    const catalog = published([
      money([cents]),
      withField(
        { name: 'price', type: ['null', 'Money'], default: null },
        { references: [{ name: 'Money', schema: 'money' }] },
      ),
    ])
    const { findings, signOffs } = assessOn(catalog, [money([cents, required])])
    expect(findings).toMatchObject([
      { rule: 'evolution/compatible', resource: 'Schema/orders.v1-value', field: 'price.currency' },
    ])
    expect(signOffs.map(({ team }) => team).sort()).toEqual(['billing', 'checkout'])
  })

  test('a trial run is asked of a change that needs no plan', () => {
    expect(assessOn(published(), [withOptional('coupon')]).questions).toMatchObject([{ rule: 'evolution/rehearsed' }])
    expect(assessOn(published(), [without('note'), plan()]).questions).toEqual([])
  })

  test('a finding names the consumers and sinks that use the field, and no others', () => {
    const affectedBy = (change) =>
      assessOn(published(), [change]).findings.find(({ rule }) => rule === 'evolution/migration-plan').affects
    expect(affectedBy(without('total'))).toEqual([{ service: 'invoicing', team: 'billing', sinks: ['invoices'] }])
    expect(affectedBy(without('note'))).toEqual([])
  })

  test('a consumer on an earlier version is not hurt through a field that it never had', () => {
    const affectedAt = (version) =>
      assessOn(published([withOptional('coupon'), consuming({ fields: undefined, version })]), [schema]).findings[0]
        .affects
    expect(affectedAt(1)).toEqual([])
    expect(affectedAt(2)).toHaveLength(1)
  })
})

describe('evolution/sunset', () => {
  const retired = { ...channel, lifecycle: 'retired' }
  const moved = [consuming({ channel: 'orders.v2' }), producing({ channel: 'orders.v2' })]
  testFindings([
    ['retiring a channel that is in use', [retired], ['evolution/sunset']],
    ['retiring an event that is in use', [{ ...event, lifecycle: 'retired' }], ['evolution/sunset']],
    [
      'taking it off its channel',
      [{ ...channel, events: [] }],
      ['evolution/sunset', 'fields/protected', 'fields/protected'],
    ],
    ['before the sunset date', [retired], ['evolution/sunset'], { given: [[v2, moveToV2]] }],
    ['after it', [retired], [], { given: [[v2, moveToV2]], now: new Date('2099-01-02') }],
    ['once the last service has moved', [retired], [], { given: [[v2, moveToV2], moved] }],
    [
      'bringing the sunset forward in the same change',
      [retired, { ...moveToV2, sunset: '2020-01-01' }],
      ['evolution/sunset'],
      { given: [[v2, moveToV2]] },
    ],
  ])
})

describe('a retired channel', () => {
  const given = [[{ ...channel, lifecycle: 'retired' }]]
  testFindings([
    ['takes no new consumer', [{ ...consumer, name: 'late' }], ['evolution/sunset'], { given }],
    ['does not hold up an edit of an old one', [{ ...consumer, description: 'Bills.' }], [], { given }],
  ])
})

describe('fields', () => {
  const inProto = (head) => ({
    ...schema,
    name: 'logins',
    format: 'protobuf',
    text: `${head} message Login { optional string tenant = 1; }`,
    tags: { tenant: ['security'] },
  })
  const optionalTenant = changing('tenant_id', { default: '' })
  const untagged = { ...optionalTenant, tags: { email: ['pii'] } }
  const nested = (type) =>
    withField(
      { name: 'auth', type, default: Array.isArray(type) ? null : undefined },
      { name: 'other', tags: { ...schema.tags, 'auth.scope': ['security'] } },
    )
  const auth = { type: 'record', name: 'Auth', fields: [{ name: 'scope', type: 'string' }] }
  testFindings([
    ['removing a tagged field', [without('email'), plan()], ['fields/protected']],
    [
      'renaming one',
      [
        changing('email', { name: 'mail', aliases: ['email'] }, { tags: { tenant_id: ['security'], mail: ['pii'] } }),
        plan(),
      ],
      ['fields/protected'],
    ],
    [
      'untagging one',
      [{ ...schema, tags: { tenant_id: ['security'] } }],
      ['fields/protected', 'fields/untagged (warning)'],
    ],
    [
      'dropping a tag that the text carries',
      [schema],
      ['fields/protected'],
      { given: [[changing('note', { 'confluent:tags': ['PII'] })]] },
    ],
    [
      'deleting its schema',
      ['Schema/other'],
      ['fields/protected', 'fields/protected'],
      { given: [[{ ...schema, name: 'other' }]] },
    ],
    [
      'registering a deleted schema again without its tags',
      [{ ...schema, name: 'other', tags: { tenant_id: ['security'] } }],
      ['fields/protected', 'fields/untagged (warning)'],
      { given: [[{ ...schema, name: 'other' }], ['Schema/other']] },
    ],
    [
      'leaving one behind on a new channel version',
      [
        { ...without('email'), name: 'v2' },
        { ...event, name: 'created.v2', schema: 'v2' },
        { ...v2, events: ['created.v2'] },
        moveToV2,
      ],
      ['fields/protected'],
    ],
    [
      'replacing its event with one that lacks it',
      [
        { ...without('email'), name: 'v2' },
        { ...event, name: 'created.v2', schema: 'v2' },
        { ...channel, events: ['created.v2'] },
      ],
      ['fields/protected'],
      { given: [['Service/invoicing']] },
    ],
    [
      'taking over its topic under another name',
      [
        { ...without('email'), name: 'v2' },
        { ...event, name: 'created.v2', schema: 'v2' },
        { ...channel, name: 'fresh', address: 'orders.v1', events: ['created.v2'] },
      ],
      ['fields/protected', 'evolution/migration-plan'],
    ],
    ['tagging another', [{ ...schema, tags: { ...schema.tags, note: ['pii'] } }], []],
    ['a default on a security field', [optionalTenant], ['fields/security-required']],
    ['a security field in a required record', [nested(auth)], []],
    ['the same in an optional one', [nested(['null', auth])], ['fields/security-required']],
    [
      'first tagging a field that was already optional',
      [optionalTenant],
      ['fields/security-required (baseline)'],
      { given: [[untagged]] },
    ],
    ['a security field in proto3, which cannot require one', [inProto('/* MIT */ syntax = "proto3";')], []],
    ['the same in proto2, which can', [inProto('/*\nsyntax = "proto3";\n*/')], ['fields/security-required']],
    ['a field that looks personal', [withOptional('customerPhoneNumber')], ['fields/untagged (warning)']],
    ['one that only sounds so', [withOptional('email_count')], []],
  ])
})

describe('security and dead letters', () => {
  const sink = { name: 'bucket', retention: '7d', residency: 'eu', access: ['billing'], tls: true }
  const toSink = (changes) =>
    consuming({ deadLetter: { ...consumer.consumes[0].deadLetter, channel: undefined, sink: { ...sink, ...changes } } })
  const encrypted = { ...channel, encryptedFields: ['tenant_id', 'email'] }
  testFindings([
    ['a broker with no authentication', [{ ...broker, authentication: 'none' }], ['security/scheme', 'broker/tls']],
    ['a channel with no broker', [{ ...channel, broker: undefined }], ['security/scheme']],
    ['crossing a domain with a password', [...otherDomain, encrypted], ['security/boundary-mtls']],
    [
      'crossing a zone with a password',
      [{ ...broker, zone: 'core' }, { ...consumer, zone: 'edge' }, encrypted],
      ['security/boundary-mtls'],
    ],
    [
      'crossing with certificates, in the clear',
      [...otherDomain, { ...broker, authentication: 'mtls' }],
      ['security/boundary-encryption (warning)'],
    ],
    ["another team's service that states no domain", [{ ...consumer, domain: undefined }], ['security/boundary-mtls']],
    ["the channel's own team's", [{ ...producing({}), domain: undefined }], []],
    ['crossing with certificates, encrypted', [...otherDomain, { ...broker, authentication: 'mtls' }, encrypted], []],
    ['dead letters in another region', [{ ...deadLetters, residency: 'us' }], ['dead-letter/containment']],
    ['dead letters with wider access', [{ ...channel, access: ['billing'] }], ['dead-letter/containment']],
    [
      'dead letters on a weaker broker',
      [
        { ...broker, name: 'strong', authentication: 'mtls' },
        { ...channel, broker: 'strong' },
      ],
      ['dead-letter/containment'],
    ],
    ['a sink that is as well kept', [toSink({})], []],
    ['a sink without TLS', [toSink({ tls: false })], ['dead-letter/containment']],
  ])
})

describe('catalog', () =>
  testFindings([
    ['a name that does not exist', [{ ...event, domain: 'salse' }], ['catalog/references']],
    ['removing what others name', ['Domain/sales'], Array(4).fill('catalog/references')],
    [
      'production naming development',
      [
        { kind: 'Domain', name: 'dev.play' },
        { ...event, domain: 'dev.play' },
      ],
      ['catalog/references'],
    ],
    ['a tag on no field', [{ ...schema, tags: { ...schema.tags, emial: ['pii'] } }], ['catalog/references']],
    ['a used field that never existed', [consuming({ fields: ['totl'] })], ['catalog/references']],
    [
      'one that has been removed',
      [consuming({ fields: ['note'] })],
      ['catalog/references (warning)'],
      { given: [[without('note')]] },
    ],
    ['a version that does not exist', [consuming({ version: 9 })], ['catalog/references']],
    [
      'a policy for a rule that does not exist',
      [{ kind: 'Policy', name: 'default', owner: 'checkout', scopes: [{ severities: { 'producer/ack': 'off' } }] }],
      ['catalog/references'],
    ],
    [
      'a policy that switches a fixed rule off',
      [{ kind: 'Policy', name: 'default', owner: 'checkout', scopes: [{ severities: { 'fields/protected': 'off' } }] }],
      ['catalog/references (warning)'],
    ],
    ['no owner', [{ ...event, owner: undefined }], ['catalog/owner']],
  ]))

describe('in development', () => {
  const sandbox = { ...schema, name: 'dev.orders', owner: undefined, tags: undefined }
  const broken = { ...sandbox, text: withField({ name: 'currency', type: 'string' }).text }
  testFindings([
    ['only validity', [sandbox, { kind: 'Channel', name: 'dev.topic' }], []],
    ['and compatibility count', [broken], ['evolution/compatible'], { given: [[sandbox]] }],
    ['NONE is allowed', [{ ...broken, compatibility: 'NONE' }], [], { given: [[sandbox]] }],
    ['a deleted subject starts afresh', [broken], [], { given: [[sandbox], ['Schema/dev.orders']] }],
    [
      'a name does not hide a production topic',
      [{ ...producing({}, { acks: 0 }), name: 'dev.writer' }],
      ['producer/acks'],
    ],
  ])
})
