import { expect, test } from 'vitest'
import { driftOf } from './drift'
import { following, withRemembered } from './following'
import { gapsAbout } from './gaps'
import { Observation } from './observation'
import { readLag } from './readings'
import { declaring, group, round, seeing, topic } from './testing/clusters'

const gaps = (...parts) => parts.map((part) => ({ part, reason: 'No.', since: '2030-01-01T11:00:00Z' }))
const driftIn = (seen) =>
  driftOf(declaring(), new Observation(seen), [])
    .filter(({ rule }) => rule !== 'drift/unknown')
    .map(({ rule, resource }) => `${rule} ${resource}`)

const failures = topic('orders.v1.dlq')
const short = { topics: [topic('orders.v1', {}, { retentionMs: 1 }), failures] }
const invoicing = group('invoicing', { 'orders.v1': 5 })
const spied = { groups: [invoicing, group('spy', { 'orders.v1': 1 })] }
const reader = { topic: failures.name, principal: 'User:a', host: '*', isPrefix: false, allows: true }

test.each([
  ['settings/orders.v1', short, { topics: [topic('orders.v1', { settings: undefined }), failures] }],
  ['topic/orders.v1', short, { topics: [failures] }],
  ['topic/orders.v1', { topics: [failures], absentTopics: ['orders.v1'] }, { topics: [failures] }],
  ['groups', spied, {}],
  ['group/spy', spied, { groups: [invoicing, { name: 'spy' }] }],
  ['offsets/orders.v1', spied, { groups: [group('invoicing', {}), group('spy', {})] }],
  ['group/invoicing', { groups: [], absentGroups: ['invoicing'] }, { groups: [] }],
  ['acls', { acls: [reader] }, { acls: undefined }],
])('drift outlasts a gap in %s, and ends when it is seen to', (part, drifting, unread) => {
  const [first, blind] = [round(drifting), round({ ...unread, gaps: gaps(part) })]
  const third = following(following(first, blind), blind)
  expect(driftIn(first)).toHaveLength(1)
  expect(driftIn(third)).toEqual(driftIn(first))
  expect(driftIn(following(third, round({ gaps: gaps('storage') })))).toEqual([])
})

test('a group that is seen to be gone is not remembered', () => {
  const gone = round({ groups: [], absentGroups: ['invoicing'], gaps: gaps('groups') })
  expect(following(following(round(), gone), gone).hidden).toMatchObject({ groups: [], absentGroups: [] })
})

test('what nobody declared is asked for by name until it is gone or ignored', () => {
  const seen = round({ topics: [topic('stray'), topic('_own')], groups: [group('spy', { stray: 1 })] })
  const refused = following(seen, round({ topics: [], groups: [], gaps: gaps('topic/stray', 'group/spy') }))
  const declared = declaring().wanted()
  expect(withRemembered(declared, refused, ['_*'])).toMatchObject({
    topics: [...declared.topics, 'stray'],
    groups: [['spy', ['stray']], ...declared.groups],
  })
  expect(withRemembered(declared, refused, ['s*'])).toEqual(declared)
  expect(withRemembered(declared, following(refused, round()), [])).toEqual(declared)
})

test('no figure is taken from an earlier round', () => {
  const blind = following(round(), round({ groups: [{ name: 'invoicing' }], gaps: gaps('group/invoicing') }))
  expect(readLag(new Observation(blind), declaring().consumers[0])).toEqual({
    unknown: { since: '2030-01-01T11:00:00Z', reason: 'No.' },
  })
})

test.each([
  ['Channel/orders.v1', ['The configuration of orders.v1']],
  ['Channel/orders.v1.dlq', ['Who may read each topic']],
  ['Service/invoicing', ['The lag of invoicing']],
  ['Broker/main', []],
])('%s is told of the gaps that concern it', (key, expected) => {
  const seen = seeing({ gaps: gaps('settings/orders.v1', 'settings/other', 'acls', 'group/invoicing', 'group/other') })
  expect(gapsAbout(declaring(), seen, key).map(({ message }) => message.split(' on main')[0])).toEqual(expected)
})
