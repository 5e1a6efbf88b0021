import { expect, test } from 'vitest'
import { DRIFT } from '@/lib/rules/live/drift'
import { driftOf } from './drift'
import type { ReadAcl } from './observation'
import { declaring, group, seeing, shop, topic } from './testing/clusters'

const failures = topic('orders.v1.dlq')
const withOrders = (state = {}, settings = {}) => ({ topics: [topic('orders.v1', state, settings), failures] })
const withTopics = (...names) => ({ topics: [topic('orders.v1'), failures, ...names.map((name) => topic(name))] })
const withGroup = (added) => ({ groups: [group('invoicing', { 'orders.v1': 0 }), added] })
const acl = (on, principal, more = {}): ReadAcl => ({
  topic: on,
  principal,
  host: '*',
  isPrefix: false,
  allows: true,
  ...more,
})
const gap = (part, reason = 'No.') => ({ part, reason, since: '2030-01-01T11:00:00Z' })
const policy = (scope) => ({ kind: 'Policy', name: 'default', scopes: [scope] })
const ORDERS = 'Channel/orders.v1'
const WIDER = ['dead-letter-access Channel/orders.v1.dlq orders.v1']

const CASES: [title: string, seen: object, changed: object[], findings: string[]][] = [
  ['a cluster that is as declared', {}, [], []],
  ['more partitions', withOrders({ partitions: 24 }), [], [`partitions ${ORDERS}`]],
  ['fewer replicas', withOrders({ replicas: 1 }), [], [`replication ${ORDERS}`]],
  ['a replica that lags', withOrders({ inSync: 2 }), [], []],
  ['a lower min.insync.replicas', withOrders({}, { minInSync: 1 }), [], [`min-in-sync ${ORDERS}`]],
  ['no limit on retention', withOrders({}, { retentionMs: -1 }), [], [`retention ${ORDERS}`]],
  ['the same retention in another unit', {}, [{ ...shop.channel, retention: '1w' }], []],
  [
    'forever, as the largest number',
    withOrders({}, { retentionMs: 2 ** 63 }),
    [{ ...shop.channel, retention: 'forever' }],
    [],
  ],
  [
    'forever, by compaction',
    withOrders({}, { cleanup: 'compact' }),
    [{ ...shop.channel, retention: 'forever', cleanup: 'compact' }],
    [],
  ],
  ['compaction', withOrders({}, { cleanup: 'compact,delete' }), [], [`cleanup ${ORDERS}`]],
  [
    'a setting that the contract leaves open',
    withOrders({ partitions: 1 }),
    [{ ...shop.channel, partitions: undefined }],
    [],
  ],
  ['a topic that does not exist', { topics: [failures], absentTopics: ['orders.v1'] }, [], [`missing-topic ${ORDERS}`]],
  [
    'a retired one',
    { topics: [failures], absentTopics: ['orders.v1'] },
    [{ ...shop.channel, lifecycle: 'retired' }],
    [],
  ],
  ['a channel that is newer than the round', {}, [{ ...shop.channel, name: 'new' }], []],
  ['a name that no topic can have', {}, [{ ...shop.channel, name: 'a b' }], ['missing-topic Channel/a b']],
  [
    'a group that does not exist',
    { groups: [], absentGroups: ['invoicing'] },
    [],
    ['missing-group Service/invoicing orders.v1 invoicing'],
  ],
  [
    'topics that nobody declared',
    withTopics('constructor', '__proto__', '_schemas'),
    [],
    ['undeclared-topic Broker/main constructor'],
  ],
  ['a topic under its address', withTopics('legacy'), [{ ...shop.channel, name: 'old', address: 'legacy' }], []],
  [
    'topics under a template',
    withTopics('in.eu', 'in.us'),
    [{ ...shop.channel, name: 'in', address: 'in.{region}' }],
    [],
  ],
  [
    'a topic on an alternate broker',
    withTopics('x'),
    [{ ...shop.channel, name: 'x', broker: 'other', alternateBrokers: ['main'], retention: '1d' }],
    [],
  ],
  ['a stranger on a channel', withGroup(group('spy', { 'orders.v1': 0 })), [], [`undeclared-group ${ORDERS} spy`]],
  ['a stranger elsewhere', withGroup(group('spy', {})), [], ['undeclared-group Broker/main spy']],
  [
    'a service that reads back its dead letters',
    { groups: [group('invoicing', { 'orders.v1': 0, 'orders.v1.dlq': 0 })] },
    [],
    [],
  ],
  [
    'a declared group on a channel that it does not declare',
    { ...withTopics('x'), groups: [group('invoicing', { 'orders.v1': 0, x: 0 })] },
    [{ ...shop.channel, name: 'x' }],
    ['undeclared-group Channel/x invoicing'],
  ],
  ['a reader of dead letters only', { acls: [acl('orders.v1.dlq', 'User:a'), acl('orders.v1', 'User:b')] }, [], WIDER],
  ['a prefix over both', { acls: [acl('orders.', 'User:a', { isPrefix: true })] }, [], []],
  [
    'a denial on the primary only',
    { acls: [acl('*', 'User:*'), acl('orders.v1', 'User:a', { allows: false })] },
    [],
    WIDER,
  ],
  [
    'dead letters from any host',
    { acls: [acl('orders.v1.dlq', 'User:a'), acl('orders.v1', 'User:a', { host: '10.0.0.1' })] },
    [],
    WIDER,
  ],
  [
    'one cause of several gaps',
    { gaps: [gap('settings/orders.v1'), gap('settings/orders.v1.dlq'), gap('settings/_x', 'Other.'), gap('acls')] },
    [],
    ['unknown Broker/main settings No.', 'unknown Broker/main acls No.'],
  ],
  [
    'a rule that the policy switches off',
    withTopics('x'),
    [policy({ severities: { 'drift/undeclared-topic': 'off' } })],
    [],
  ],
  ['the pack switched off', withOrders({ partitions: 1 }), [policy({ packs: { live: false } })], []],
]

const found = (seen, changed = []) => driftOf(declaring(...changed), seeing(seen), ['_*'])

test.each(CASES)('%s', (_, seen, changed, expected) => {
  expect(
    found(seen, changed).map(({ rule, resource, about }) =>
      [rule.slice('drift/'.length), resource, about].join(' ').trim(),
    ),
  ).toEqual(expected)
})

test('every rule has a case above', () => {
  const rules = CASES.flatMap(([, seen, changed]) => found(seen, changed).map(({ rule }) => rule))
  expect(new Set(rules)).toEqual(new Set(Object.values(DRIFT).map(({ id }) => id)))
})

test('a finding gives both values and the ways out, and never blocks', () => {
  expect(
    found(withOrders({}, { retentionMs: 5_400_000 }), [policy({ severities: { 'drift/retention': 'error' } })]),
  ).toEqual([
    {
      rule: 'drift/retention',
      severity: 'warning',
      resource: ORDERS,
      pointer: '/retention',
      message: 'On main, the retention of orders.v1 is 90m, and the contract says 7d.',
      fix: 'Change the topic to 7d, or propose 90m for the channel.',
    },
  ])
})

test('nobody is told to take partitions away', () => {
  expect([6, 24].map((partitions) => found(withOrders({ partitions }))[0].fix)).toEqual([
    'Change the topic to 12, or propose 6 for the channel.',
    'Propose 24 for the channel, since Kafka cannot remove a partition.',
  ])
})
