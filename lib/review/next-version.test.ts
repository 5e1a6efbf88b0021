import { expect, test } from 'vitest'
import { keyOf } from '@/lib/model/keys'
import { assessOn, NOW, published } from '@/lib/rules/testing/rule-tester'
import { orders } from '@/lib/testing/orders'
import { draftNextVersion } from './next-version'
import { holdersOf, progressOf } from './plan-progress'

const { withField, consuming, plan } = orders()
const drafted = draftNextVersion(published(), withField({ name: 'currency', type: 'string' }), NOW)

test('a break is drafted as the next channel version, which lacks only its trial run', () => {
  expect(drafted.map(keyOf)).toEqual([
    'Schema/orders.v2-value',
    'Event/order.created.v2',
    'Channel/orders.v2',
    'Channel/orders.v2.dlq',
    'MigrationPlan/move-to-orders.v2',
  ])
  expect(assessOn(published(), drafted).findings.map(({ rule }) => rule)).toEqual(['evolution/rehearsed'])
})

test("the plan tracks each consumer's move", () => {
  const moves = (...later) => progressOf(published(drafted, ...later), drafted.at(-1))
  expect(moves()).toMatchObject([{ service: 'invoicing', team: 'billing', moved: false }])
  expect(moves([consuming({ channel: 'orders.v2' })])).toMatchObject([{ service: 'invoicing', moved: true }])
})

test('a legal removal lists every channel, dead-letter channel and sink that holds the field', () => {
  const holders = (field) =>
    holdersOf(published(), plan({ fields: [field] })).map(({ kind, name }) => `${kind} ${name}`)
  expect(holders('total')).toEqual(['channel orders.v1', 'dead-letter channel orders.v1.dlq', 'sink invoices'])
  expect(holders('email')).toEqual(['channel orders.v1', 'dead-letter channel orders.v1.dlq'])
})
