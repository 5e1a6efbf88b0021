import { expect, test } from 'vitest'
import { silenceThreshold, unreadThreshold } from './silence'
import { declaring, seeing, shop } from './testing/clusters'
import { thresholdsOf } from './thresholds'

const ago = (minutes) => ({ since: new Date(Date.now() - minutes * 60_000).toISOString(), reason: 'No.' })

function unread(changes, declared = declaring()) {
  return unreadThreshold(declared.catalog, 'main', thresholdsOf(declared, seeing(changes)))
}

test.each([
  [undefined, false],
  [4.9, undefined],
  [5, true],
])('after %s silent minutes, the threshold is crossed: %s', (minutes, isCrossed) => {
  const unknown = minutes && ago(minutes)
  const refused = unknown && { groups: [], gaps: [{ part: 'group/invoicing', ...unknown }] }
  const expected = { isCrossed, team: 'checkout', resource: 'Broker/main' }
  expect(silenceThreshold(declaring().catalog, 'main', unknown)).toMatchObject(expected)
  expect(unread(refused)).toMatchObject(expected)
})

test('a gap that no threshold needs, or a group that does not exist, is no silence', () => {
  const limited = declaring({ ...shop.channel, capacityAlerts: { retentionPercent: 80 } })
  expect(unread({ gaps: ['acls', 'storage'].map((part) => ({ part, ...ago(60) })) }, limited).isCrossed).toBe(false)
  expect(unread({ groups: [], absentGroups: ['invoicing'] }).isCrossed).toBe(false)
})
