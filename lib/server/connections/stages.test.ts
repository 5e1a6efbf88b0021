import { afterAll, beforeAll, expect, test, vi } from 'vitest'
import { QuirkyRegistry, record } from '@/lib/interchange/registry/testing/quirky-registry'
import { company } from '@/lib/testing/company'
import { Instance } from '@/lib/testing/instance'
import { hasPostgres } from '@/lib/testing/postgres'

// With PostgreSQL, a second replica runs every job beside the first.
const database = hasPostgres ? 'PostgreSQL' : 'embedded'
const staff = company({ database })
const production = new QuirkyRegistry({ lacks: ['compatibility-of-all'] })
const staging = new QuirkyRegistry({ dialect: 'nulls' })
const others: { stop(): unknown }[] = []

beforeAll(async () => {
  if (hasPostgres) others.push(await staff.instance.replica())
  // Its numbers differ from the catalog's.
  production.add('money', record('Money'), { version: 6, id: 500, deleted: true })
  production.objection = ({ schema }) => (schema.includes('forbidden') ? 'No field may be called that.' : undefined)
  await staff.admin('POST /connections', { name: 'prod', stage: 'production', url: (await production.start()).url })
  await staff.admin('POST /connections', { name: 'stage', stage: 'staging', url: (await staging.start()).url })
})
afterAll(async () => {
  for (const server of [production, staging, ...others]) await server.stop()
})

const schema = (name: string, type: object, more = {}) => ({
  kind: 'Schema',
  name,
  owner: 'checkout',
  format: 'avro',
  text: JSON.stringify(type, null, 2),
  ...more,
})
const release = async (...changes: object[]) => {
  const id = await staff.approve(await staff.propose(staff.author, ...changes), staff.approver)
  await staff.publish(id)
  return id
}
const soon = <Result>(check: () => Promise<Result> | Result) => vi.waitFor(check, { timeout: 15_000, interval: 100 })
const stageOf = async (name: string, connection = 'prod') =>
  (await staff.author('GET /schemas/:name/stages', { name })).stages.find((stage) => stage.connection === connection)!
const deployed = (name: string) => soon(async () => expect((await stageOf(name)).deployment?.state).toBe('deployed'))
const registrations = ({ requests }: QuirkyRegistry) =>
  requests.flatMap((line) => /^POST \/subjects\/(.*)\/versions$/.exec(line)?.[1] ?? [])
const verdictsOn = async (id: number) =>
  (await staff.approver('GET /proposals/:id/stages/:connection', { id, connection: 'prod' })).verdicts
const told = async (text: string) =>
  (await staff.admin('GET /notifications', {})).notifications.filter((note) => note.text.includes(text))

async function compared(name = 'prod') {
  await staff.admin('POST /connections/:name/compare', { name })
  await soon(async () =>
    expect((await staff.admin('GET /connections', {})).connections.some(({ isDue }) => isDue)).toBe(false),
  )
  return (await staff.author('GET /health/registries', {})).registries[0]!
}

test('a proposal is tried on staging, and reaches production once, references first, when it is approved', async () => {
  const order = schema('a-order', record('Order', { name: 'total', type: 'Money' }), {
    references: [{ name: 'Money', schema: 'money' }],
  })
  const id = await staff.propose(staff.author, order, schema('money', record('Money', 'amount')))
  const attempt = (connection: string) => staff.author('POST /proposals/:id/stages/:connection', { id, connection })
  await expect(attempt('prod')).rejects.toThrow('only approved versions reach')
  expect((await attempt('stage')).results).toEqual([
    { subject: 'a-order', place: { version: 1, id: 2 } },
    { subject: 'money', place: { version: 1, id: 1 } },
  ])
  expect((await verdictsOn(id)).map(({ verdict }) => verdict)).toEqual(['unknown', 'accepts'])
  expect(registrations(production)).toEqual([])
  await compared('stage')

  await staff.publish(await staff.approve(id, staff.approver))
  await deployed('a-order')
  await deployed('money')
  expect(registrations(production)).toEqual(['money', 'a-order'])
  expect(production.subjects.get('a-order')?.[0]?.references).toEqual([{ name: 'Money', subject: 'money', version: 7 }])
  expect((await stageOf('money')).holds).toEqual([{ version: 1, remoteVersion: 7, id: 501 }])
  expect((await stageOf('money', 'stage')).holds).toEqual([{ version: 1, remoteVersion: 1, id: 1 }])
  const { stages } = await staff.author('GET /proposals/:id/stages', { id })
  expect(
    stages
      .at(-1)
      ?.deployments.map(({ state, id: given }) => `${state} ${given}`)
      .sort(),
  ).toEqual(['deployed 501', 'deployed 502'])
})

test('neither a development schema nor an imported one is pushed, even once the policy counts it as production', async () => {
  await staff.publish(await staff.propose(staff.author, schema('dev.sketch', record('Sketch'))))
  const { schema: imported } = await staff.importOrders()
  await release(schema('dev.rider', record('Rider')), schema('carrier', record('Carrier')))
  await staff.setPolicy({ development: ['sandbox.*'] })
  for (const name of ['dev.sketch', 'dev.rider', imported.name]) {
    await expect(staff.admin('POST /schemas/:name/stages/:connection', { name, connection: 'prod' })).rejects.toThrow(
      'was not reviewed',
    )
  }
  await deployed('carrier')
  expect([...production.subjects.keys()]).toEqual(['money', 'a-order', 'carrier'])
})

test("production's own verdict shows before sign-off, and what it refuses is not deployed", async () => {
  const id = await staff.propose(staff.author, schema('carrier', record('Carrier', 'forbidden')))
  expect(await verdictsOn(id)).toEqual([
    { subject: 'carrier', verdict: 'refuses', reasons: ['No field may be called that.'] },
  ])
  production.intercept = () => [503, '']
  expect(await verdictsOn(id)).toMatchObject([{ verdict: 'unknown' }])
  production.intercept = undefined

  await staff.publish(await staff.approve(id, staff.approver))
  await soon(async () =>
    expect(await stageOf('carrier')).toMatchObject({
      deployment: { state: 'refused' },
      holds: [{ version: 1 }],
      canDeploy: true,
    }),
  )
  expect(await told('Version 2 of carrier is approved, but not deployed')).toHaveLength(1)
  production.objection = undefined
  await staff.author('POST /schemas/:name/stages/:connection', { name: 'carrier', connection: 'prod' })
  await deployed('carrier')
})

test('versions wait out an outage, and arrive in their order', async () => {
  production.intercept = () => 'hang up'
  await release(schema('queue', record('Queue', 'a')))
  await soon(async () =>
    expect((await stageOf('queue')).deployment).toMatchObject({
      state: 'pending',
      error: expect.stringContaining('cannot be reached'),
    }),
  )
  await release(schema('queue', record('Queue', 'a', 'b')))
  production.intercept = undefined
  await deployed('queue')
  expect((await stageOf('queue')).holds.map(({ version, remoteVersion }) => [version, remoteVersion])).toEqual([
    [1, 1],
    [2, 2],
  ])
})

test('the comparison reports, once, the production versions that have no receipt', async () => {
  // The registry has rewritten every text that it was given, and none of those is a stray.
  expect(await compared()).toMatchObject({ unreceipted: [], undeployed: [] })
  const sneaked = production.add('queue', record('Queue', 'sneaked'))
  const unknown = production.add('shadow-value', record('Shadow'))
  await compared()
  expect((await compared()).unreceipted).toEqual([
    { subject: 'queue', version: 3, id: sneaked.id, isInCatalog: true },
    { subject: 'shadow-value', version: 1, id: unknown.id, isInCatalog: false },
  ])
  expect(await told('with no receipt')).toMatchObject([{ text: expect.stringContaining('prod holds 2 new versions') }])

  production.intercept = () => [401, '']
  expect(await compared()).toMatchObject({ failure: expect.stringContaining('401'), unreceiptedCount: 2 })
  production.intercept = undefined
  production.subjects.get('queue')!.at(-1)!.deleted = true
  await release(schema('shadow-value', record('Shadow')))
  expect((await compared()).unreceipted).toEqual([])
})

test('production cannot be connected a second time as another stage, and a wrong address is not stored', async () => {
  await expect(staff.admin('POST /connections', { stage: 'test', url: `${production.url}/` })).rejects.toThrow(
    'already connected',
  )
  await expect(staff.admin('POST /connections', { url: `${production.url}/nowhere` })).rejects.toThrow('answered 404')
  expect((await staff.admin('GET /connections', {})).connections).toHaveLength(2)
})

test('a second evseal as production shows a version as deployed only after its own review', async () => {
  const second = await Instance.withAdmin({ database })
  others.push(second)
  const { token } = await second.admin('POST /tokens', { name: 'pusher' })
  await second.admin('POST /teams', { name: 'ops' })
  const approver = await second.addPerson('ops', ['approver'], ['ops'])
  const files = [{ path: 'ledger.avsc', text: JSON.stringify(record('Entry', 'a')) }]
  for (const each of [second, staff.instance])
    await each.admin('POST /imports', { files, owner: each === second ? 'ops' : 'checkout' })
  await staff.admin('DELETE /connections/:name', { name: 'prod' })
  await staff.admin('POST /connections', {
    name: 'prod',
    stage: 'production',
    url: `${second.url}/registry`,
    credentials: { token },
  })

  const breaking = await staff.propose(staff.author, schema('ledger', record('Entry', 'a', { name: 'b', type: 'int' })))
  expect(await verdictsOn(breaking)).toMatchObject([{ verdict: 'refuses', reasons: [expect.stringContaining('"b"')] }])
  await release(schema('ledger', record('Entry', 'a', 'b')))
  const id = await soon(async () => {
    const error = (await stageOf('ledger')).deployment?.error ?? ''
    expect(error).toContain(`${second.url}/proposals/`)
    return Number(/proposals\/(\d+)/.exec(error)![1])
  })
  await approver('POST /proposals/:id/votes', { id, verdict: 'approve' })
  await approver('POST /proposals/:id/publish', { id })
  await staff.author('POST /schemas/:name/stages/:connection', { name: 'ledger', connection: 'prod' })
  await deployed('ledger')
  expect(await compared()).toMatchObject({ unreceipted: [], undeployed: [] })
  expect((await stageOf('ledger')).holds.map(({ version }) => version)).toEqual([1, 2])
}, 60_000)

test('a production registry that is also followed does not take what was pushed to it for a change of its own', async () => {
  const both = await new QuirkyRegistry().start()
  others.push(both)
  both.add('trips-value', record('Trip'))
  await staff.admin('DELETE /connections/:name', { name: 'prod' })
  await staff.admin('POST /connections', { name: 'prod', stage: 'production', context: '.both', url: both.url })
  await staff.admin('POST /imports/registry', { url: both.url, owner: 'checkout', follow: true })
  await soon(async () =>
    expect((await staff.admin('GET /connections/:name/import', { name: 'prod' })).state).toBe('done'),
  )
  await release(schema(':.both:trips-value', record('Trip', 'seat')))
  await deployed(':.both:trips-value')
  expect(await compared()).toMatchObject({ unreceipted: [], notFollowed: [] })
})

test('a reading that is asked for during another is not lost', async () => {
  const registry = await new QuirkyRegistry().start()
  others.push(registry)
  await staff.admin('POST /connections', { name: 'slow', stage: 'test', url: registry.url })
  await compared('slow')
  let rounds = 0
  registry.intercept = async (line) => {
    if (line.includes('/contexts') && !line.match(/offset=[1-9]/) && ++rounds === 1)
      await staff.admin('POST /connections/:name/compare', { name: 'slow' })
    return undefined
  }
  await compared('slow')
  expect(rounds).toBe(2)
})
