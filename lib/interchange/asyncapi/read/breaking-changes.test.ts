import { expect, test } from 'vitest'
import { checkFiles } from '../../check-files'
import { checkOffline } from '../../check-offline'
import { filesOf, imported } from '../../testing/catalogs'

const BASE = `asyncapi: 3.0.0
info: { title: Orders, version: 1.0.0 }
servers:
  main: { host: 'kafka:9093', protocol: kafka-secure, security: [{ type: X509 }] }
channels:
  orders:
    address: orders.v1
    messages:
      placed: { $ref: '#/components/messages/Placed' }
      paid: { payload: { type: string } }
  audit: { address: audit, messages: { noted: { payload: { type: integer } } } }
operations:
  sendOrders:
    action: send
    channel: { $ref: '#/channels/orders' }
components:
  messages:
    Placed:
      bindings: { kafka: { key: { type: string } } }
      payload: { $ref: 'schemas.yaml#/Order' }
      headers: { required: [tenant] }
`
const SCHEMAS = `Order:
  type: object
  required: [id]
  properties:
    id: { type: string }
    total: { $ref: '#/Money' }
Money:
  type: object
  properties:
    cents: { type: integer }
`

function check(from, to, more = {}) {
  const base = { 'api.yaml': BASE, 'schemas.yaml': SCHEMAS }
  const edited = Object.fromEntries(Object.entries(base).map(([path, text]) => [path, text.replaceAll(from, to)]))
  expect(edited).not.toEqual(base)
  const { findings } = checkOffline({ files: filesOf({ ...edited, ...more }), baseFiles: filesOf(base) }, new Date())
  return findings.filter(({ severity }) => severity === 'error')
}

test.each([
  ['a new title', 'title: Orders', 'title: Ordering'],
  ['a new optional field', '    id: { type: string }', '    id: { type: string }\n    note: { type: string }'],
  ['a renamed component', 'Placed', 'OrderPlaced'],
  ['a renamed definition', 'Money', 'Amount'],
  ['a renamed channel id', / {2}orders(?=:)|(?<=channels\/)orders/g, (id) => id.replace('orders', 'sales')],
  ['a renamed message id', 'paid:', 'settled:'],
  ['a renamed server', 'main:', 'production:'],
  ['a described key', 'key: { type: string }', 'key: { type: string, description: The order }'],
  ['a new message', '      paid:', '      sent: { payload: { type: boolean } }\n      paid:'],
  ['a new channel version', '  audit: {', '  next: { address: orders.v2, messages: { m: {} } }\n  audit: {'],
  ['a new header', '[tenant]', '[tenant, trace]'],
  ['a new operation', 'operations:', "operations:\n  get: { action: receive, channel: { $ref: '#/channels/audit' } }"],
])('%s breaks nothing', (_, from, to) => expect(check(from, to)).toEqual([]))

test.each([
  ['address: orders.v1', 'address: sales', 7, 'The address orders.v1 changes to sales'],
  [/ {2}audit:.*\n/g, '', 5, 'The channel audit is removed'],
  [/ {6}placed:.*\n/g, '', 8, 'Placed is removed from orders.v1'],
  ['action: send', 'action: receive', 14, 'Orders now receives Placed'],
  [/operations:[^]*(?=components:)/g, '', 6, 'Orders no longer sends Placed'],
  ['key: { type: string }', 'key: { type: integer }', 19, 'The key of Placed changes'],
  ['[tenant]', '[]', 21, 'no longer always has the header tenant'],
  ['protocol: kafka-secure', 'protocol: mqtts', 4, 'no longer served over kafka'],
  ['protocol: kafka-secure', 'protocol: pulsar', 4, 'no longer served over kafka'],
  ['schemas.yaml#', 'https://example.com/schemas.yaml#', 20, 'not proved safe'],
  [/ {6}payload: \{ \$ref.*\n/g, '', 18, 'loses its payload'],
])('%s to "%s" is a break on line %i', (from, to, line, words) => {
  const findings = check(from, to)
  expect(findings[0]).toMatchObject({ file: 'api.yaml', line, message: expect.stringContaining(words) })
  expect(new Set(findings.map(({ rule }) => rule))).toEqual(new Set(['asyncapi/breaking-change']))
})

test('a payload break has a witness, and the line in the file that defines the field', () => {
  const [finding] = check('cents: { type: integer }', 'cents: { type: string }')
  expect(finding).toMatchObject({ rule: 'evolution/compatible', file: 'schemas.yaml', line: 10, field: 'total.cents' })
  expect(finding.witness!.value).toMatchObject({ total: { cents: expect.any(Number) } })
})

test.each([
  ['made optional', '  required: [id]\n', ''],
  ['removed', / {2}required: \[id\]\n| {4}id: .*\n/g, ''],
])('a required field that a sender has %s breaks its receivers', (_, from, to) => {
  const findings = check(from, to)
  expect(findings[0]).toMatchObject({ rule: 'asyncapi/breaking-change', file: 'schemas.yaml', field: 'id' })
  expect(findings[0].witness!.value).not.toHaveProperty('id')
})

test.each([
  ['a receiver', BASE.replace('action: send', 'action: receive')],
  ['a sender that has stated its level', `${BASE}      x-evseal: { compatibility: BACKWARD }\n`],
])('%s may make a field optional', (_, api) => {
  const [baseFiles, files] = [SCHEMAS, SCHEMAS.replace('[id]', '[]')].map((schemas) =>
    filesOf({ 'api.yaml': api, 'schemas.yaml': schemas }),
  )
  expect(
    checkOffline({ files, baseFiles }, new Date()).findings.filter(({ severity }) => severity === 'error'),
  ).toEqual([])
})

test('against a published catalog, the same breaks are found', () => {
  const baseFiles = filesOf({ 'api.yaml': BASE, 'schemas.yaml': SCHEMAS })
  const files = filesOf({ 'api.yaml': BASE.replace('[tenant]', '[]'), 'schemas.yaml': SCHEMAS.replace('[id]', '[]') })
  const { findings } = checkFiles({ files, baseFiles }, imported(baseFiles), new Date())
  expect(findings.filter(({ rule }) => rule === 'asyncapi/breaking-change')).toMatchObject([
    { severity: 'error', file: 'api.yaml', line: 21 },
    { severity: 'error', file: 'schemas.yaml', field: 'id' },
  ])
})

test('a new title is proposed as the service that an import would find', () => {
  const [baseFiles, files] = [BASE, BASE.replace('title: Orders', 'title: Ordering')].map((api) =>
    filesOf({ 'api.yaml': api, 'schemas.yaml': SCHEMAS }),
  )
  const { edits, findings } = checkFiles({ files, baseFiles }, imported(baseFiles), new Date())
  expect(edits.map(({ key }) => key)).toContain('Service/Ordering')
  expect(findings.map(({ rule }) => rule)).not.toContain('asyncapi/breaking-change')
})

test('renaming a message does not hide a break in its payload', () => {
  const findings = check('paid: { payload: { type: string }', 'settled: { payload: { type: boolean }')
  expect(findings).toMatchObject([{ rule: 'evolution/compatible', line: 10 }])
})

test('dropping security is an error, and so is deleting the document', () => {
  expect(check(', security: [{ type: X509 }]', '').map(({ rule }) => rule)).toEqual(['security/scheme', 'broker/tls'])
  const { findings } = checkOffline(
    { files: [], baseFiles: filesOf({ 'api.yaml': BASE, 'schemas.yaml': SCHEMAS }) },
    new Date(),
  )
  expect(findings).toMatchObject([{ rule: 'asyncapi/breaking-change', file: 'api.yaml', line: 2 }])
})

test('a migration plan announces a removal', () => {
  const plan = [
    { kind: 'Team', name: 'sales' },
    { kind: 'MigrationPlan', name: 'no-audit', owner: 'sales', from: 'Channel/audit' },
  ]
  expect(check(/ {2}audit:.*\n/g, '', { 'plan.json': plan })).toEqual([])
})

test('alone, a secured document passes', () => {
  const { findings } = checkOffline({ files: filesOf({ 'api.yaml': BASE, 'schemas.yaml': SCHEMAS }) }, new Date())
  expect(new Set(findings.map(({ rule, severity }) => `${severity} ${rule}`))).toEqual(
    new Set(['warning envelope/cloudevents', 'warning topic/replication']),
  )
})
