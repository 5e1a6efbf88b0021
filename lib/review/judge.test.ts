import { describe, expect, test } from 'vitest'
import { assessOn, NOW, published, testFindings } from '@/lib/rules/testing/rule-tester'
import { orders } from '@/lib/testing/orders'
import { judgePublished } from './judge'

const { broker, schema, channel, producer, producing, withField, withOptional } = orders()
const lossy = producing({}, { acks: 1 })
const described = { ...lossy, description: 'Takes orders.' }
const waiver = {
  kind: 'Waiver',
  name: 'acks',
  owner: 'checkout',
  rule: 'producer/acks',
  resource: 'Service/order-api',
  about: 'orders.v1 acks=1',
  reason: 'Latency.',
  expires: '2030-06-01',
}
const policy = (settings) => ({ kind: 'Policy', name: 'default', owner: 'checkout', ...settings })
const scoped = (scope) => ({ given: [[policy({ scopes: [scope] })]] })
const weak = { ...channel, replication: { factor: 1, minInSync: 1 } }
const tomorrow = new Date('2030-06-02T00:00:00Z')

describe('the baseline', () =>
  testFindings([
    ['holds what was already so', [described], ['producer/acks (baseline)'], { given: [[lossy]] }],
    ['is not shown on a change to something else', [withOptional('coupon')], [], { given: [[lossy]] }],
    ['does not cover a worse value', [producing({}, { acks: 0 })], ['producer/acks'], { given: [[lossy]] }],
    ['does not cover a copy', [{ ...lossy, name: 'twin' }], ['producer/acks'], { given: [[lossy]] }],
    [
      'does not cover a second entry',
      [{ ...lossy, produces: [...lossy.produces, ...lossy.produces] }],
      ['producer/acks', 'producer/acks (baseline)'],
      { given: [[lossy]] },
    ],
    ['loses a fixed finding for good', [lossy], ['producer/acks'], { given: [[lossy], [producer]] }],
    ['loses a deleted resource for good', [lossy], ['producer/acks'], { given: [[lossy], ['Service/order-api']] }],
  ]))

describe('a waiver', () => {
  testFindings([
    ['excuses its finding, to its last day', [lossy, waiver], ['producer/acks (waived)']],
    ['and no longer', [described], ['producer/acks'], { given: [[lossy, waiver]], now: tomorrow }],
    ['excuses no other value', [producing({}, { acks: 0 }), waiver], ['producer/acks']],
    ['excuses no other resource', [{ ...lossy, name: 'twin' }, waiver], ['producer/acks']],
    [
      'cannot be deleted to leave its finding in the baseline',
      ['Waiver/acks'],
      ['producer/acks'],
      { given: [[lossy, waiver]] },
    ],
    [
      'excuses no fixed rule',
      [
        { ...schema, compatibility: 'NONE' },
        { ...waiver, rule: 'evolution/level', resource: 'Schema/orders.v1-value', about: undefined },
      ],
      ['evolution/level', 'catalog/references'],
    ],
  ])

  test('for one change to a schema does not excuse another', () => {
    const withDefault = (value) => withField({ name: 'rate', type: 'int', default: value })
    const catalog = published([withDefault(1)])
    const [{ rule, resource, about }] = assessOn(catalog, [withDefault(2)]).findings
    const statusOf = (change) => assessOn(catalog, [change, { ...waiver, rule, resource, about }]).findings[0].status
    expect([rule, statusOf(withDefault(2)), statusOf(withDefault(3))]).toEqual([
      'evolution/meaning',
      'waived',
      undefined,
    ])
  })

  test('for one change of key does not excuse the next', () => {
    const rekeyed = { ...channel, key: '{tenant_id}' }
    const [{ rule, resource, about }] = assessOn(published(), [rekeyed]).findings
    const excuse = { ...waiver, rule, resource, about }
    expect(assessOn(published(), [rekeyed, excuse]).findings).toMatchObject([{ status: 'waived' }])
    expect(assessOn(published([rekeyed, excuse]), [{ ...channel, key: '{total}' }]).findings).toMatchObject([
      { rule: 'topic/key-stable', severity: 'error' },
    ])
  })

  test('that misses its finding is told what to say', () => {
    const [{ message }] = assessOn(published(), [lossy, { ...waiver, about: undefined }]).findings
    expect(message).toContain('The waiver acks does not cover this, which takes about: "orders.v1 acks=1".')
  })

  test('that has run out leaves an error on the published catalog', () => {
    const catalog = published([lossy, waiver])
    expect(judgePublished(catalog, NOW)).toMatchObject([{ status: 'waived', severity: 'info' }])
    expect(judgePublished(catalog, tomorrow)).toMatchObject([
      { severity: 'error', message: expect.stringContaining('ran out on 2030-06-01') },
    ])
  })
})

describe('the policy', () => {
  const softly = { severities: { 'topic/replication': 'warning' } }
  const staging = [
    { ...broker, stage: 'staging' },
    policy({ scopes: [{ stages: ['staging'], packs: { kafka: false } }] }),
  ]
  testFindings([
    ['sets a severity by name', [weak], ['topic/replication (warning)'], scoped({ names: ['or*.v*'], ...softly })],
    ['leaves other names alone', [weak], ['topic/replication'], scoped({ names: ['orders'], ...softly })],
    ['sets one by domain', [weak], ['topic/replication (warning)'], scoped({ domains: ['sales'], ...softly })],
    ['switches a pack off by stage', [weak], [], { given: [staging] }],
    [
      'raises a warning',
      [withOptional('phone')],
      ['fields/untagged'],
      scoped({ severities: { 'fields/untagged': 'error' } }),
    ],
    [
      'cannot switch a fixed rule off',
      [{ ...schema, compatibility: 'NONE' }],
      ['evolution/level'],
      scoped({ packs: { events: false }, severities: { 'evolution/level': 'off' } }),
    ],
    ['does not apply to the change that loosens it', [weak, policy({ scopes: [softly] })], ['topic/replication']],
    [
      'nor to the change that moves a resource under it',
      [weak, staging[0]],
      ['topic/replication'],
      { given: [[staging[1]]] },
    ],
    [
      'only observes a team',
      [weak],
      ['topic/replication (observed)'],
      { given: [[policy({ observedTeams: ['checkout'] })]] },
    ],
    [
      'but not a resource that is just being handed to it',
      [{ ...weak, owner: 'billing' }],
      ['topic/replication'],
      { given: [[policy({ observedTeams: ['billing'] })]] },
    ],
  ])

  test('shows what a change to it would newly fail', () => {
    const catalog = published([weak, lossy, policy({ scopes: [softly] })])
    expect(assessOn(catalog, [policy({})]).newlyFailing).toMatchObject([
      { rule: 'topic/replication', resource: 'Channel/orders.v1' },
    ])
  })
})
