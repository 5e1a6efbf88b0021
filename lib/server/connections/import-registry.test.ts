import { execFileSync } from 'node:child_process'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { AvroDeserializer, AvroSerializer, SchemaRegistryClient, SerdeType } from '@confluentinc/schemaregistry'
import { SchemaRegistry, SchemaType } from '@kafkajs/confluent-schema-registry'
import { afterAll, describe, expect, test, vi } from 'vitest'
import { type Quirks, QuirkyRegistry, record } from '@/lib/interchange/registry/testing/quirky-registry'
import { evseal, scratchFolder } from '@/lib/testing/command'
import { company } from '@/lib/testing/company'
import { Instance } from '@/lib/testing/instance'
import { hasPostgres } from '@/lib/testing/postgres'

const started: QuirkyRegistry[] = []
afterAll(() => started.forEach((registry) => registry.stop()))
const source = async (quirks?: Quirks) => started[started.push(await new QuirkyRegistry(quirks).start()) - 1]!

const staff = company({})
let token = ''
const adminToken = async () => (token ||= (await staff.admin('POST /tokens', { name: 'import' })).token)

async function importFrom(url: string, args: string[] = [], env = {}) {
  const { code, stdout, stderr } = await evseal(['import', url, '--json', ...args], {
    env: { EVSEAL_URL: staff.instance.url, EVSEAL_TOKEN: await adminToken(), ...env },
  })
  const report = JSON.parse(stdout)
  return {
    code,
    stderr,
    ...report,
    problems: report.findings.map(({ rule, resource }) => `${rule} ${resource}`).sort(),
  }
}

async function served(path: string, body?: object) {
  const headers = { authorization: `Bearer ${await adminToken()}`, 'content-type': 'application/json' }
  const init = { headers, ...(body && { method: 'POST', body: JSON.stringify(body) }) }
  return (await fetch(`${staff.instance.url}/registry${path}`, init)).json()
}

describe('the first import', () => {
  let registry: QuirkyRegistry

  test("keeps ids, numbers, references, deleted versions and levels, so that serializers' bytes still decode", async () => {
    registry = await source({ dialect: 'confluent-8', paging: 3 })
    const money = { name: 'shop.Money', subject: 'z-money', version: 3 }
    const guid = '0f8fad5b-d9cb-469f-a165-70867728950e'
    const order = (...more) => record('shop.Order', { name: 'total', type: 'shop.Money' }, ...more)
    registry.add('orders-value', order(), {
      id: 40,
      references: [money],
      guid,
      metadata: { properties: { team: 'x' } },
    })
    registry.add('z-money', record('shop.Money', 'amount'), { id: 90, version: 3 })
    registry.add('gone-value', record('Gone', 'why'), { id: 7 })
    registry.add('odd-value ', record('Odd', 'text'), { id: 8 })
    registry.add('pings-value', 'syntax = "proto3";\nmessage Ping { string from = 1; }', {
      id: 9,
      schemaType: 'PROTOBUF',
    })
    registry.add(':.eu:orders-value', record('EuOrder', 'vat'), { id: 40 })

    const client = (url: string, more = {}) => new SchemaRegistryClient({ baseURLs: [url], ...more })
    const write = (topic: string, value: object) =>
      new AvroSerializer(client(registry.url), SerdeType.VALUE, { useLatestVersion: true }).serialize(topic, value)
    const stored = [await write('orders', { total: { amount: '5' } }), await write('gone', { why: 'old' })]
    const odd = await new SchemaRegistry({ host: registry.url }).encode(8, { text: 'hi' })
    const ping = await new SchemaRegistry({ host: registry.url }, { [SchemaType.PROTOBUF]: {} }).encode(9, {
      from: 'a',
    })

    registry.subjects.get('orders-value')![0]!.deleted = registry.subjects.get('gone-value')![0]!.deleted = true
    registry.add('orders-value', order('note'), { id: 41, version: 4, references: [money] })
    registry.add('orders-value', order('oops'), { id: 42, deleted: true, references: [money] })
    registry.add('broken-value', '{"type": "nonsense"}', { id: 10 })
    registry.add('invoices-value', '<xs:schema/>', { id: 95, schemaType: 'XML' })
    registry.add('needs-xml', record('Needs'), {
      id: 11,
      references: [{ name: 'x', subject: 'invoices-value', version: 1 }],
    })
    registry.configs.set('', { compatibilityLevel: 'FULL' }).set('z-money', { compatibilityLevel: 'NONE' })
    registry.requests.length = 0

    const report = await importFrom(registry.url, ['--owner', 'legacy'])
    expect(report.problems).toEqual([
      'import/invalid-text Schema/broken-value',
      'import/reference Schema/needs-xml',
      expect.stringMatching(/^import\/renamed Schema\/odd-value-\w{8}$/),
      'import/unreadable Schema/invoices-value',
    ])
    expect(report).toMatchObject({ code: 1, versions: 9, counts: { Team: 1, Schema: 7, Event: 4, Channel: 4 } })
    expect(registry.requests.filter((line) => !line.startsWith('GET'))).toEqual([])

    const url = `${staff.instance.url}/registry`
    const credentials = { basicAuthCredentials: { credentialsSource: 'USER_INFO', userInfo: `x:${token}` } }
    const reader = new AvroDeserializer(client(url, credentials), SerdeType.VALUE, {})
    expect(await reader.deserialize('orders', stored[0]!)).toEqual({ total: { amount: '5' } })
    expect(await reader.deserialize('gone', stored[1]!)).toEqual({ why: 'old' })
    const kafkajs = new SchemaRegistry({ host: url, auth: { username: 'x', password: token } })
    expect([await kafkajs.decode(odd), await kafkajs.decode(ping)]).toEqual([{ text: 'hi' }, { from: 'a' }])

    expect(await served('/subjects/orders-value/versions')).toEqual([4])
    expect(await served('/subjects/orders-value/versions?deleted=true')).toEqual([1, 4, 5])
    expect(await served(`/schemas/guids/${guid}`)).toMatchObject({
      references: [money],
      metadata: { properties: { team: 'x' } },
    })
    expect(await served('/subjects/:.eu:orders-value/versions/1')).toMatchObject({
      id: 40,
      schema: expect.stringContaining('EuOrder'),
    })
    expect(await served('/subjects')).not.toContain('gone-value')
    expect(await served('/config')).toMatchObject({ compatibilityLevel: 'FULL' })
    expect(await served('/config/z-money')).toMatchObject({ compatibilityLevel: 'NONE' })
    expect(await served('/config/orders-value')).toMatchObject({ error_code: 40408 })
    // Above even the id of the subject that was left out.
    expect(await served('/subjects/dev.new-value/versions', { schema: '"int"' })).toMatchObject({ id: 96 })
    expect((await staff.instance.evseal(token, ['verify'])).code).toBe(0)
  })

  test('adds nothing the second time, and no version to a reviewed subject', async () => {
    for (const subject of ['invoices-value', 'needs-xml', 'broken-value']) registry.subjects.delete(subject)
    expect(await importFrom(registry.url)).toMatchObject({ code: 0, versions: 0 })
    registry.add('pings-value', 'syntax = "proto3";\nmessage Ping {}', { id: 60, schemaType: 'PROTOBUF' })
    expect(await importFrom(registry.url)).toMatchObject({
      code: 1,
      versions: 0,
      problems: ['import/needs-review Schema/pings-value', expect.stringContaining('import/renamed')],
    })
  })
})

test('clashing ids are refused before anything is written, and a new context takes them', async () => {
  const registry = await source()
  registry.add('harmless-value', record('Harmless'), { id: 300 })
  registry.add('part', record('Part'), { id: 301 })
  registry.add('orders-value', record('Other', { name: 'part', type: 'Part' }), {
    id: 40,
    references: [{ name: 'Part', subject: 'part', version: 1 }],
  })
  const before = await staff.admin('GET /resources', {})
  const refused = await importFrom(registry.url, ['--owner', 'newcomers'])
  expect(refused).toMatchObject({
    code: 1,
    problems: ['import/id-clash Schema/orders-value'],
    error: expect.stringContaining('--context .imported'),
  })
  expect(await staff.admin('GET /resources', {})).toEqual(before)
  expect(await served('/subjects/dev.next-value/versions', { schema: '"long"' })).toMatchObject({ id: 97 })

  expect(await importFrom(registry.url, ['--context', 'imported'])).toMatchObject({ code: 0, versions: 3 })
  expect(await served('/contexts/.imported/schemas/ids/40')).toMatchObject({ schema: expect.stringContaining('Other') })
  expect(await served('/schemas/ids/40')).toMatchObject({ schema: expect.stringContaining('shop.Order') })
})

test("a taken name is left as it is, with what refers to it, and the source's global level loosens nothing", async () => {
  const registry = await source()
  registry.configs.set('', { compatibilityLevel: 'NONE' })
  registry.add('z-money', record('shop.Money', 'cents'), { id: 400, version: 3 })
  registry.add('bills-value', record('Bill'), {
    id: 401,
    references: [{ name: 'shop.Money', subject: 'z-money', version: 3 }],
  })
  registry.add('loose-value', record('Loose'), { id: 402 })
  expect((await importFrom(registry.url)).problems).toEqual([
    'import/name-taken Schema/z-money',
    'import/reference Schema/bills-value',
  ])
  expect(await served('/config')).toMatchObject({ compatibilityLevel: 'FULL' })
  expect(await served('/config/loose-value')).toMatchObject({ compatibilityLevel: 'NONE' })
})

test('a flaw that a subject came with does not make its next version incompatible', async () => {
  const registry = await source()
  const row = (...more) => ({
    ...record('Row', { name: 'a', type: 'string', default: null }, ...more),
    namespace: 'db-1',
  })
  registry.add('rows-value', row())
  await importFrom(registry.url, ['--context', '.lenient'])
  const tested = (field) =>
    served('/compatibility/subjects/:.lenient:rows-value/versions?verbose=true', { schema: JSON.stringify(row(field)) })
  expect(await tested('more')).toEqual({ is_compatible: true, messages: [] })
  expect((await tested({ name: 'b', type: 'int' })).messages).toEqual([expect.stringContaining('evolution/compatible')])
  expect((await tested({ name: 'b', type: 'int', default: '' })).messages).toEqual([expect.stringContaining('"b"')])
})

test('following takes new versions and subjects for observed teams alone, and keeps clear of the ids to come', async () => {
  const registry = await source()
  for (const name of ['watched', 'reviewed']) registry.add(`${name}-value`, record(name))
  const { connection } = await importFrom(registry.url, ['--context', '.live', '--owner', 'billing', '--follow'])
  const { resource } = await staff.author('GET /resources/:kind/:name', {
    kind: 'Schema',
    name: ':.live:reviewed-value',
  })
  await staff.publish(
    await staff.approve(
      await staff.propose(staff.author, { ...resource, owner: 'checkout' }),
      staff.approver,
      staff.billing,
    ),
  )
  await staff.setPolicy({ observedTeams: ['billing'] })
  expect((await served('/subjects/:.live:dev.own/versions', { schema: '"int"' })).id).toBeGreaterThan(1_000_000)

  for (const name of ['watched', 'reviewed', 'fresh']) registry.add(`${name}-value`, record(name, 'more'))
  registry.add('reviewed-key', record('Key'))
  await staff.admin('POST /connections/:name/compare', { name: connection })
  await vi.waitFor(async () => {
    const [{ notFollowed }] = (await staff.author('GET /health/registries', {})).registries
    expect(notFollowed.map(({ rule, resource: key }) => `${rule} ${key}`).sort()).toEqual([
      'import/needs-review Schema/:.live:reviewed-value',
      'import/new-subject Schema/:.live:reviewed-key',
    ])
  }, 10_000)
  expect(await served('/subjects/:.live:watched-value/versions/latest')).toMatchObject({ version: 2, id: 3 })
  expect(await served('/subjects/:.live:reviewed-value/versions')).toEqual([1])
  expect(await served('/subjects/:.live:fresh-value/versions/latest')).toMatchObject({ version: 1, id: 5 })
  expect(await staff.author('GET /resources/:kind/:name', { kind: 'Channel', name: ':.live:fresh' })).toMatchObject({
    resource: { owner: 'billing', events: ['fresh'] },
  })
})

test('goes on after a refusal and after a crash, without fetching all the texts again', async () => {
  const registry = await source({ lacks: ['schemas'] })
  for (let index = 0; index < 600; index++) registry.add(`t${index}-value`, record(`T${index}`))
  const fetched = () => registry.requests.filter((line) => /versions\/1\?/.test(line)).length
  registry.intercept = () => (fetched() > 150 ? [401, { error_code: 401, message: 'Expired' }] : undefined)
  expect(await importFrom(registry.url, ['--context', '.big'])).toMatchObject({
    code: 1,
    error: expect.stringContaining('Expired'),
  })

  let crash: Promise<void> | undefined
  registry.intercept = () => void (fetched() > 450 && (crash ??= staff.instance.stop('SIGKILL')))
  expect(await importFrom(registry.url)).toMatchObject({ code: 2, stderr: expect.stringContaining('Reading subjects') })
  await crash
  await staff.instance.launch()
  expect(await importFrom(registry.url)).toMatchObject({ code: 0, versions: 600, counts: { Channel: 600 } })
  expect(fetched()).toBeLessThan(780)
}, 60_000)

test('signs in with a client certificate and a password, and never gives them back', async () => {
  const folder = scratchFolder()
  const [certificate, key] = [join(folder, 'certificate.pem'), join(folder, 'key.pem')]
  const request =
    'req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=test -addext subjectAltName=IP:127.0.0.1'
  execFileSync('openssl', [...request.split(' '), '-out', certificate, '-keyout', key], { stdio: 'ignore' })
  const cert = readFileSync(certificate)
  const registry = await source({
    tls: { cert, key: readFileSync(key), ca: cert, requestCert: true },
    requires: { authorization: `Basic ${btoa('me:hunter2')}` },
  })
  registry.add('secure-value', record('Secure'))
  const login = {
    EVSEAL_REGISTRY_USER: 'me',
    EVSEAL_REGISTRY_PASSWORD: 'hunter2',
    EVSEAL_REGISTRY_AUTHORITY: certificate,
  }
  expect(await importFrom(registry.url, [], login)).toMatchObject({
    code: 2,
    error: expect.stringContaining('cannot be reached'),
  })
  const env = { ...login, EVSEAL_REGISTRY_CERTIFICATE: certificate, EVSEAL_REGISTRY_KEY: key }
  expect(await importFrom(registry.url, ['--context', '.tls'], env)).toMatchObject({ code: 0, versions: 1 })
  expect(await importFrom(registry.url)).toMatchObject({ code: 0, versions: 0 })

  const listed = await staff.admin('GET /connections', {})
  expect(listed.connections.find(({ url }) => url === registry.url)?.signsInWith).toEqual(['password', 'certificate'])
  expect(JSON.stringify([listed, await staff.admin('GET /ledger', {})]) + staff.instance.log).not.toMatch(
    /hunter2|BEGIN/,
  )
})

test('a second evseal can import the first, and then serves the same', async () => {
  const second = await Instance.withAdmin({ database: hasPostgres ? 'PostgreSQL' : 'embedded' })
  try {
    const { token: own } = await second.admin('POST /tokens', { name: 'import' })
    const env = { EVSEAL_URL: second.url, EVSEAL_TOKEN: own, EVSEAL_REGISTRY_TOKEN: await adminToken() }
    expect(await importFrom(`${staff.instance.url}/registry`, [], env)).toMatchObject({ code: 0 })
    const path = '/schemas?deleted=true&subjectPrefix=:*:'
    const copy = await (
      await fetch(`${second.url}/registry${path}`, { headers: { authorization: `Bearer ${own}` } })
    ).json()
    const rows = (all) => all.map(({ ts, ...row }) => JSON.stringify(row)).sort()
    expect(copy.length).toBeGreaterThan(600)
    expect(rows(copy)).toEqual(rows(await served(path)))
  } finally {
    await second.stop()
  }
}, 60_000)
