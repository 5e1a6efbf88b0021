import { expect, test } from 'vitest'
import { assessOn, published } from '@/lib/rules/testing/rule-tester'
import { orders } from '@/lib/testing/orders'

const { channel, event } = orders()

test.each([
  ['a shorter retention', { ...channel, retention: '1d' }, ['invoicing']],
  ['a deprecated event', { ...event, lifecycle: 'deprecated' }, ['invoicing']],
  ['a description', { ...channel, description: 'Orders.' }, []],
])('who is told of %s', (_, change, told) => {
  expect(assessOn(published(), [change]).consumers.map(({ service }) => service)).toEqual(told)
})

test('a policy says what it takes out of review', () => {
  const summaryWith = (development) =>
    assessOn(published(), [{ kind: 'Policy', name: 'default', owner: 'checkout', development }]).changes[0].summary
  expect(summaryWith(['dev.*', 'sandbox.*'])).toBe('Adds the policy default.')
  expect(summaryWith(['orders.*'])).toBe(
    'Adds the policy default. It takes 3 published resources out of review, such as orders.v1-value.',
  )
})
