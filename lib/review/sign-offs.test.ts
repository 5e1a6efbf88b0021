import { expect, test } from 'vitest'
import { assessOn, published } from '@/lib/rules/testing/rule-tester'
import { ORDER_FIELDS, orders } from '@/lib/testing/orders'

const { schema, event, channel, producer, consumer, withFields, withOptional, without, plan } = orders()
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
const legal = { legal: { basis: 'Erasure.', deadline: '2030-07-01' }, fields: ['total'] }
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
  ['tagging a field', [{ ...schema, tags: { ...schema.tags, note: ['pii'] } }], [CHECKOUT]],
  ['another key', [{ ...channel, key: '{tenant_id}' }], [CHECKOUT, BILLING]],
  ['another ordering', [{ ...channel, ordering: 'none' }], [CHECKOUT, BILLING]],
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
