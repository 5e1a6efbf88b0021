import fc from 'fast-check'
import { afterEach, expect, test } from 'vitest'
import { accessOf, type Credentials } from './access'
import { RegistryClient } from './client'
import { localName, remoteName } from './placement'
import { RegistryReader } from './reader'
import { type Quirks, QuirkyRegistry, record } from './testing/quirky-registry'
import { type RemoteSubject, walk, type WalkOptions } from './walk'

const started: QuirkyRegistry[] = []
afterEach(() => started.splice(0).forEach((registry) => registry.stop()))

async function filled(quirks: Quirks = {}) {
  const registry = await new QuirkyRegistry(quirks).start()
  started.push(registry)
  for (const version of [1, 2, 4, 7, 8]) {
    registry.add('orders-value', record('Order', `f${version}`), { version, id: 100 - version, deleted: version === 4 })
  }
  registry.add('shop/money.proto', 'syntax = "proto3";', { schemaType: 'PROTOBUF', id: 5 })
  registry.add('gone-value', record('Gone'), { id: 6, deleted: true })
  registry.add('100% ü?#&+', record('Odd'), { id: 7 })
  registry.add(':.eu:orders-value', record('Order'), { id: 5 })
  registry.configs.set('orders-value', { compatibilityLevel: 'FULL' })
  return registry
}

function survey({ url }: QuirkyRegistry, options: WalkOptions = {}, credentials: Credentials = {}, attempts = 3) {
  const client = new RegistryClient({ ...accessOf(url, credentials), fetch, attempts })
  return walk(new RegistryReader(client), { isThorough: true, ...options })
}

const outline = (subjects: RemoteSubject[]) =>
  Object.fromEntries(
    subjects.map(({ name, rows }) => [
      name,
      rows.map(({ version, id, deleted }) => `${version}:${id}${deleted ? '†' : ''}`).join(' '),
    ]),
  )

const WHOLE = {
  'orders-value': '1:99 2:98 4:96† 7:93 8:92',
  'shop/money.proto': '1:5',
  'gone-value': '1:6†',
  '100% ü?#&+': '1:7',
  ':.eu:orders-value': '1:5',
}

test.each<Quirks>([
  {},
  { dialect: 'confluent-8', prefix: '/apis/ccompat/v7' },
  { dialect: 'nulls', paging: 'ignored', lacks: ['mode'] },
  { paging: 2 },
  { paging: 1, lacks: ['schemas'] },
])('reads all of a registry with the quirks %j, by GET alone', async (quirks) => {
  const registry = await filled(quirks)
  const { subjects, settings } = await survey(registry)
  expect(outline(subjects)).toEqual(WHOLE)
  expect(settings).toEqual({ compatibilityLevel: 'BACKWARD' })
  expect(subjects.flatMap((subject) => subject.settings?.compatibilityLevel ?? [])).toEqual(['FULL'])
  expect(registry.requests.filter((line) => !line.startsWith('GET'))).toEqual([])
})

test('says so where deleted versions cannot be listed', async () => {
  const { subjects, gaps } = await survey(await filled({ lacks: ['deleted', 'contexts'] }))
  expect([gaps.length, outline(subjects)['orders-value']]).toEqual([1, '1:99 2:98 7:93 8:92'])
})

test('a deleted version that is listed but not handed out is named, and the rest of its subject is read', async () => {
  const registry = await filled({ lacks: ['schemas'] })
  registry.intercept = (line) =>
    line.includes('/versions/4') ? [404, ''] : line.includes('/mode') ? [422, ''] : undefined
  const { subjects, gaps } = await survey(registry)
  expect(outline(subjects)['orders-value']).toBe('1:99 2:98 7:93 8:92')
  expect(gaps).toEqual([expect.stringContaining('version 4 of "orders-value"')])
})

test('outlasts passing faults, and waits as long as it is asked to', async () => {
  const registry = await filled({ lacks: ['schemas'] })
  const faults = ['hang up', [429, '', { 'retry-after': '1' }], [503, ''], [408, ''], [500, '']]
  const met = new Set()
  registry.intercept = (line) =>
    /versions\/\d/.test(line) && !met.has(line) && met.add(line) ? faults.shift() : undefined
  const began = Date.now()
  expect(outline((await survey(registry)).subjects)).toEqual(WHOLE)
  expect([faults.length, Date.now() - began >= 1000]).toEqual([0, true])
})

test.each(['/subjects?', '/versions?', '/config/', '/contexts'])(
  'a 403 on %s is a failure, and not an empty answer',
  async (part) => {
    const registry = await filled()
    registry.intercept = (line) => (line.includes(part) ? [403, { error_code: 40301, message: 'Denied' }] : undefined)
    await expect(survey(registry)).rejects.toThrow(/answered 403 .*Denied/)
  },
)

test('a subject that the registry chokes on is named, and keeps no other out', async () => {
  const registry = await filled()
  registry.add('..', record('Dots'))
  registry.intercept = (line) => (line.includes('%2F') ? [400, 'Ambiguous URI path separator'] : undefined)
  const { subjects } = await survey(registry)
  expect(subjects.filter(({ problem }) => problem).map(({ name }) => name)).toEqual(['shop/money.proto', '..'])
  expect(subjects).toHaveLength(6)
})

test('takes in what appears during the walk, and leaves out what vanishes', async () => {
  const registry = await filled()
  const onRead = ({ name }: RemoteSubject) => {
    if (name !== 'orders-value' || registry.subjects.has('late-value')) return
    registry.add('orders-value', record('Order', 'late'), { id: 200 })
    registry.add('late-value', record('Late'), { id: 201 })
    registry.subjects.delete('gone-value')
  }
  const { 'gone-value': gone, ...rest } = WHOLE
  expect(outline((await survey(registry, { onRead })).subjects)).toEqual({
    ...rest,
    'orders-value': `${WHOLE['orders-value']} 9:200`,
    'late-value': '1:201',
  })
})

test("sends a bearer token with Confluent Cloud's headers, and a password from the address", async () => {
  const cloud = await filled({
    requires: { authorization: 'Bearer t0k', 'target-sr-cluster': 'lsrc-1', 'confluent-identity-pool-id': 'pool-1' },
  })
  expect((await survey(cloud, {}, { token: 't0k', cluster: 'lsrc-1', identityPool: 'pool-1' })).subjects).toHaveLength(
    5,
  )
  await expect(survey(cloud, {}, { token: 'wrong-token' })).rejects.toThrow(/401 .*Unauthorized: Bearer …\./)

  const basic = await filled({ requires: { authorization: `Basic ${Buffer.from('kéy:a+b&c/d').toString('base64')}` } })
  basic.url = basic.url.replace('//', '//k%C3%A9y:a+b&c%2Fd@')
  expect((await survey(basic)).subjects).toHaveLength(5)
})

test('follows no redirect', async () => {
  const [registry, elsewhere] = [await filled(), await filled()]
  registry.intercept = () => [307, '', { location: `${elsewhere.url}/contexts` }]
  await expect(survey(registry, {}, { token: 'secret' })).rejects.toThrow('No redirect is followed')
  expect(elsewhere.requests).toEqual([])
})

test('a name in a context of its own leads back to the subject that it came from', () => {
  const subject = fc
    .tuple(fc.constantFrom('', ':.eu:', ':.eu.west:'), fc.string({ minLength: 1 }))
    .map((parts) => parts.join(''))
  fc.assert(
    fc.property(subject, fc.constantFrom(null, '.old'), (remote, context) => {
      const { name, isRenamed } = localName(remote, { context })
      if (!isRenamed) expect(remoteName(name, { context })).toBe(remote)
    }),
    { seed: 7 },
  )
})
