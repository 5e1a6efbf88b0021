import fc from 'fast-check'
import { expect, test } from 'vitest'
import { following } from './following'
import { Observation, type Round } from './observation'
import { readLag } from './readings'
import { declaring, group, round, seeing, shop, topic } from './testing/clusters'
import { limitsOf, thresholdsOf, turned } from './thresholds'

const behind = (records) => seeing({ groups: records === null ? [] : [group('invoicing', { 'orders.v1': records })] })

test('whatever the lag does, crossing and recovery alternate, and an unknown lag is neither', () => {
  const declared = declaring()
  fc.assert(
    fc.property(fc.array(fc.constantFrom(null, 0, 10_000, 10_001, 50_000)), (lags) => {
      const crossed = new Set<string>()
      const told = lags.flatMap((lag) =>
        turned(thresholdsOf(declared, behind(lag)), crossed).map(
          ({ key, isCrossed }) => (isCrossed ? crossed.add(key) : crossed.delete(key)) && isCrossed,
        ),
      )
      const states = lags.filter((lag) => lag !== null).map((lag) => lag > 10_000)
      expect(told).toEqual(states.filter((state, index) => state !== (states[index - 1] ?? false)))
    }),
    { seed: 8 },
  )
})

test('each threshold says what is wrong to the team that its contract names', () => {
  const declared = declaring({ ...shop.channel, capacityAlerts: { diskPercent: 80, retentionPercent: 80 } })
  const seen = seeing({
    topics: [
      topic('orders.v1', { diskPercent: 91.5 }, { retentionBytes: 1000 }),
      topic('orders.v1.dlq', { written: 160 }),
    ],
    groups: [group('invoicing', { 'orders.v1': 12_345 })],
    marks: [
      { at: '2030-01-01T11:58:00Z', written: [['orders.v1.dlq', 100]] },
      { at: '2030-01-01T12:00:00Z', written: [['orders.v1.dlq', 160]] },
    ],
  })
  expect(
    turned(thresholdsOf(declared, seen), new Set())
      .map(({ team, text }) => `${team}: ${text()}`)
      .sort(),
  ).toEqual([
    'billing: The dead letters of invoicing in orders.v1.dlq are at 30 a minute, above its limit of 10.',
    'billing: The lag of invoicing on orders.v1 is 12,345, above its limit of 10,000.',
    'checkout: A disk that holds orders.v1 is 91.5% full, above its limit of 80%.',
    'checkout: A partition of orders.v1 has reached 90% of retention.bytes, above its limit of 80%.',
  ])
})

test('a rate is taken over a minute at least, and is unknown at first and for a topic that was made anew', () => {
  let last: Round | undefined
  const rateAt = (seconds, written) => {
    const at = new Date(seconds * 1000).toISOString()
    last = following(
      last,
      round({ at, topics: [topic('dlq', { written })], marks: [{ at, written: [['dlq', written]] }] }),
    )
    return new Observation(last).recordsPerMinute('dlq')
  }
  const rates = [
    rateAt(0, 50),
    rateAt(1, 51),
    rateAt(30, 56),
    rateAt(61, 56),
    rateAt(90, 56),
    rateAt(690, 156),
    rateAt(750, 3),
  ]
  expect(rates).toEqual([undefined, 1, 6, 5, 0, 10, undefined])
  expect(last!.marks).toHaveLength(2)
})

test('a gap keeps the time at which it opened, for as long as it stays open', () => {
  const withGap = (since) => round({ gaps: [{ part: 'acls', reason: 'No.', since }] })
  expect(following(withGap('first'), withGap('second')).gaps[0].since).toBe('first')
  expect(following(round(), withGap('second')).gaps[0].since).toBe('second')
})

test.each([
  ['earliest', [{ topic: 'orders.v1', behind: 3, uncommitted: 4 }], 7],
  ['latest', [{ topic: 'orders.v1', behind: 3, uncommitted: 4 }], 3],
  ['earliest', [], 100],
  ['latest', [], undefined],
  ['earliest', undefined, undefined],
])('under the reset policy %s, with the positions %j, the lag is %s', (policy, positions, lag) => {
  const [consumer] = declaring(shop.consuming({ group: 'invoicing', offsetReset: { policy } })).consumers
  expect(readLag(seeing({ groups: [{ name: 'invoicing', positions }] }), consumer).value).toBe(lag)
})

test('a dead-letter topic that two channels share is one threshold, at the stricter limit', () => {
  const [first] = shop.consuming({ group: 'invoicing' }).consumes
  const second = {
    ...first,
    channel: 'other',
    deadLetter: { ...first.deadLetter, alert: { perMinute: 3, notify: 'billing' } },
  }
  const declared = declaring({ ...shop.channel, name: 'other' }, { ...shop.consumer, consumes: [first, second] })
  expect(limitsOf(declared).filter(({ kind }) => kind === 'dead-letters')).toMatchObject([{ limit: 3 }])
})
