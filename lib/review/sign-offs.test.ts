import { expect, test } from 'vitest'
import { assessOn, published } from '@/lib/rules/testing/rule-tester'
import { ORDER_FIELDS, orders } from '@/lib/testing/orders'

const { schema, event, channel, producer, consumer, consuming, withField, withFields, withOptional, without, plan } =
  orders()
const policy = (settings) => ({ kind: 'Policy', name: 'default', owner: 'checkout', ...settings })
const relaxed = [policy({ approvals: { documentation: 0, safeAddition: 0, contract: 2 } })]
const documenting = (name) =>
  withFields(ORDER_FIELDS.map((field) => (field.name === name ? { ...field, doc: 'Explained.' } : field)))
const waiver = (rule) => ({
  kind: 'Waiver',
  name: 'excuse',
  owner: 'billing',
  rule,
  resource: 'Service/order-api',
  reason: 'For now.',
  expires: '2031-01-01',
})
const withStates = (symbols, fallback) =>
  withField({ name: 'state', type: { type: 'enum', name: 'State', symbols, default: fallback }, default: 'NEW' })
const readingStates = (fallback) => [withStates(['NEW'], fallback), consuming({ fields: ['state'] })]
const legal = { legal: { basis: 'Erasure.', deadline: '2030-07-01' }, fields: ['total'] }
const taggedAtRoot = { ...schema, text: JSON.stringify({ ...JSON.parse(schema.text), tags: ['pii'] }) }
const [CHECKOUT, BILLING] = ['team:checkout', 'team:billing']

test.each([
  ['a description', [{ ...event, description: 'An order.' }], [CHECKOUT]],
  ['a safe addition', [withOptional('coupon')], [CHECKOUT]],
  ['removing a field that nobody uses', [without('note'), plan()], [CHECKOUT]],
  ['removing one that billing uses', [without('total'), plan()], [CHECKOUT, BILLING]],
  ['removing it because the law says so', [without('total'), plan(legal)], [CHECKOUT, 'security']],
  [
    'making it nullable',
    [withFields(ORDER_FIELDS.map((field) => (field.name === 'total' ? { ...field, type: ['int', 'null'] } : field)))],
    [CHECKOUT, BILLING],
  ],
  ['removing a tagged field', [without('email'), plan()], [CHECKOUT, 'security:Schema/orders.v1-value#email']],
  ['any other change to a tagged field', [documenting('email')], [CHECKOUT, 'security']],
  ["removing a tag from the schema's root", [schema], [CHECKOUT, 'security'], [taggedAtRoot]],
  ['adding one', [taggedAtRoot], [CHECKOUT]],
  ['tagging a field', [{ ...schema, tags: { ...schema.tags, note: ['pii'] } }], [CHECKOUT]],
  ['another key', [{ ...channel, key: '{tenant_id}' }], [CHECKOUT, BILLING]],
  ['another ordering', [{ ...channel, ordering: 'none' }], [CHECKOUT, BILLING]],
  ["taking a consumer's access away", [{ ...channel, access: ['checkout'] }], [CHECKOUT, BILLING]],
  ['taking it from a team that reads nothing', [{ ...channel, access: ['billing'] }], [CHECKOUT]],
  ['compacting', [{ ...channel, cleanup: 'compact' }], [CHECKOUT, BILLING]],
  ['a weaker delivery', [{ ...channel, delivery: 'at-most-once' }], [CHECKOUT, BILLING]],
  ['a stronger one', [{ ...channel, delivery: 'exactly-once' }], [CHECKOUT]],
  ['another subject naming', [{ ...channel, subjectNaming: 'record' }], [CHECKOUT, BILLING]],
  ["one event's own topic", [{ ...channel, events: [{ event: event.name, address: 'new' }] }], [CHECKOUT, BILLING]],
  ['stating the topic that it had', [{ ...channel, address: channel.name }], [CHECKOUT]],
  ['dropping a message', [channel], [CHECKOUT, BILLING], [{ ...channel, messages: [{ name: 'ping' }] }]],
  ['encrypting a field that billing uses', [{ ...channel, encryptedFields: ['total'] }], [CHECKOUT, BILLING]],
  ['encrypting one that it does not', [{ ...channel, encryptedFields: ['email'] }], [CHECKOUT]],
  ['another CloudEvents type', [{ ...event, type: 'order.placed' }], [CHECKOUT, BILLING]],
  ['stating the type that it had', [{ ...event, type: event.name }], [CHECKOUT]],
  ['another subject', [{ ...event, subject: '{tenant_id}' }], [CHECKOUT, BILLING]],
  ['a value that billing cannot read', [withStates(['NEW', 'HELD'])], [CHECKOUT, BILLING], readingStates()],
  ['one that it has a fallback for', [withStates(['NEW', 'HELD'], 'NEW')], [CHECKOUT], readingStates('NEW')],
  ['one in a field that it does not use', [withStates(['NEW', 'HELD'])], [CHECKOUT], [withStates(['NEW'])]],
  ['a level that gives up a direction', [{ ...schema, compatibility: 'FORWARD' }], [CHECKOUT, BILLING]],
  ['a stricter level', [{ ...schema, compatibility: 'FULL_TRANSITIVE' }], [CHECKOUT]],
  ['another retention', [{ ...channel, retention: '1d' }], [CHECKOUT]],
  ['a sunset', [plan({ from: 'Channel/orders.v1' })], [CHECKOUT, BILLING]],
  ['handing a resource over', [{ ...event, owner: 'billing' }], [CHECKOUT, BILLING]],
  [
    'handing it to a team that the change creates',
    [
      { kind: 'Team', name: 'mine' },
      { ...event, owner: 'mine' },
    ],
    [CHECKOUT, 'anyone'],
  ],
  ['removing a consumer', ['Service/invoicing'], [BILLING]],
  ["producing to another team's channel", [{ ...producer, name: 'other', owner: 'billing' }], [CHECKOUT, BILLING]],
  ['consuming one that grants access', [{ ...consumer, name: 'other' }], [BILLING]],
  [
    "a second name for another team's topic",
    [{ ...channel, name: 'mine', address: 'orders.v1', owner: 'billing' }],
    [CHECKOUT, BILLING],
  ],
  ["a waiver on another team's resource", [waiver('producer/acks')], [CHECKOUT, BILLING]],
  ['a waiver of a security rule', [waiver('security/boundary-mtls')], [CHECKOUT, BILLING, 'security']],
  ['the policy', [policy({})], [CHECKOUT, 'security']],
  ["a team's members", [{ kind: 'Team', name: 'checkout', members: ['me@example.com'] }], [CHECKOUT, 'admin']],
  ['development', [{ ...schema, name: 'dev.orders' }], []],
  ['a policy under a development name', [{ ...policy({}), name: 'dev.policy' }], [CHECKOUT, 'security']],
  [
    'a description, where the policy asks for none',
    [{ ...event, description: 'An order.' }, documenting('total')],
    [],
    relaxed,
  ],
  ['a safe addition, likewise', [withOptional('coupon')], [], relaxed],
  [
    'a description that hides a change',
    [{ ...channel, description: 'Orders.', retention: '1d' }],
    [`${CHECKOUT} ×2`],
    relaxed,
  ],
  [
    'an addition that hides a removal',
    [withFields([...ORDER_FIELDS.slice(0, -1), { name: 'rank', type: 'int', default: 0 }])],
    [`${CHECKOUT} ×2`],
    relaxed,
  ],
])('%s', (_, changes, expected, given = []) => {
  const { signOffs } = assessOn(published(given), changes)
  expect(signOffs.map(({ id, count }) => (count > 1 ? `${id} ×${count}` : id)).sort()).toEqual(expected.toSorted())
})
