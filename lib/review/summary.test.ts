import { expect, test } from 'vitest'
import { assessOn, published } from '@/lib/rules/testing/rule-tester'
import { orders } from '@/lib/testing/orders'

const { channel, producing } = orders()

test.each([
  [{ ...channel, retention: '30d' }, 'Changes the channel orders.v1: retention from 7d to 30d.'],
  [producing({}, { acks: 1 }), 'Changes the service order-api: acks for orders.v1 from all to 1.'],
  [{ ...channel, retention: '30d', access: ['checkout'] }, 'Changes retention and access of the channel orders.v1.'],
])('a summary names the values where all of them are brief (%#)', (change, summary) => {
  expect(assessOn(published(), [change]).changes[0].summary).toBe(summary)
})
