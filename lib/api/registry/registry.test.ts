// What Confluent's API promises, on development subjects, where nothing waits for review.

import avsc from 'avsc'
import { afterAll, beforeAll, expect, test } from 'vitest'
import { Instance } from '@/lib/testing/instance'
import { ID_FIELD, record, registryClient, withOptional } from '@/lib/testing/registry'

let instance, token, adminToken
const [url, bearer] = [() => instance.url, () => token]
const { get, post, put, delete: remove, register } = registryClient(url, bearer)
const current = registryClient(url, bearer, { 'Confluent-Accept-Unknown-Properties': 'true' })
const asAdmin = registryClient(url, () => adminToken)
const fails = (call, code, message = /./) =>
  expect(call).rejects.toMatchObject({
    error_code: code,
    status: Number(String(code).slice(0, 3)),
    message: expect.stringMatching(message),
  })

beforeAll(async () => {
  instance = await Instance.withAdmin()
  ;({ token } = await instance.admin('POST /tokens', { name: 'producer', serviceRole: 'author' }))
  adminToken = (await instance.admin('POST /tokens', { name: 'own' })).token
})
afterAll(() => instance?.stop())

test('a version is read by subject, number, id, guid and content', async () => {
  const schema = withOptional('read')
  const id = await register('dev.read', schema)
  const row = { subject: 'dev.read', version: 1, id, schema }
  for (const version of ['1', 'latest', '-1']) expect(await get(`/subjects/dev.read/versions/${version}`)).toEqual(row)
  expect(await post('/subjects/dev.read', { schema })).toEqual(row)
  expect(await get(`/schemas/ids/${id}?subject=`)).toEqual({ schema })
  expect(await get(`/schemas/ids/${id}/schema`)).toBe(schema)
  expect(await get(`/schemas/ids/${id}?fetchMaxId=true`)).toEqual({ schema, maxId: id })
  expect(await get(`/schemas/ids/${id}/versions`)).toEqual([{ subject: 'dev.read', version: 1 }])

  const { guid, ...rest } = await current.get('/subjects/dev.read/versions/1')
  expect(rest).toEqual({ ...row, schemaType: 'AVRO', deleted: false, ts: expect.closeTo(Date.now(), -6) })
  expect(guid).toMatch(/^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$/)
  expect(await get(`/schemas/guids/${guid.toUpperCase()}`)).toEqual({ schema })
  expect(await get(`/schemas/guids/${guid}/ids`)).toEqual([{ context: '.', id }])
})

test('one schema has one id, however it is spelt and under whichever subject', async () => {
  const line = { type: 'record', name: 'Line', fields: [{ name: 'sku', type: { type: 'string' } }] }
  const fields = [
    { name: 'first', type: line, order: 'ascending' },
    { name: 'next', type: 'Line' },
  ]
  const written = { namespace: 'com.example', name: 'Order', type: 'record', fields }
  const id = await register('dev.spelt', JSON.stringify(written, null, 2))
  const printed = JSON.stringify(avsc.Type.forSchema(written).schema({ exportAttrs: true }))
  expect(await register('dev.spelt', printed)).toBe(id)
  expect(await register('dev.spelt-too', printed)).toBe(id)
  expect(await get('/subjects/dev.spelt/versions')).toEqual([1])
  expect(await get(`/schemas/ids/${id}/subjects`)).toEqual(['dev.spelt', 'dev.spelt-too'])

  expect(await register('dev.spelt', JSON.stringify({ ...written, doc: 'An order.' }))).not.toBe(id)
  expect(await register('dev.spelt', printed)).toBe(id)
})

test('a break is refused with its field, a payload and the fix', async () => {
  await register('dev.break', record([ID_FIELD]))
  const schema = record([ID_FIELD, { name: 'currency', type: 'string' }])
  await fails(register('dev.break', schema), 409, /field currency.*For example: \{"id".*Fix: /)
  expect(await post('/compatibility/subjects/dev.break/versions/latest', { schema })).toEqual({ is_compatible: false })
  expect(await post('/compatibility/subjects/dev.break/versions?verbose=True', { schema })).toEqual({
    is_compatible: false,
    messages: [expect.stringContaining('"currency"')],
  })
  expect(await post('/compatibility/subjects/dev.none/versions/latest', { schema })).toEqual({ is_compatible: true })
  await fails(post('/compatibility/subjects/dev.break/versions/2', { schema }), 40402)
  await fails(post('/compatibility/subjects/dev.none/versions', { schema: '{' }), 42201)
  expect((await post('/compatibility/subjects/dev.break/versions?verbose=true', { schema: '{' })).is_compatible).toBe(
    false,
  )
})

test('a large schema gets the same answers from the other thread', async () => {
  const names = Array.from({ length: 10_000 }, (_, index) => `field_${index}`)
  const schema = withOptional(...names)
  const id = await register('dev.large', schema)
  expect((await post('/subjects/dev.large', { schema: ` ${schema}` })).id).toBe(id)
  const test = (text) => post('/compatibility/subjects/dev.large/versions', { schema: text })
  expect(await test(withOptional(...names, 'more'))).toEqual({ is_compatible: true })
  expect(await test(schema.replace('"string"', '"int"'))).toEqual({ is_compatible: false })
  await fails(test(schema.replace('"string"', '"strung"')), 42201, /strung/)
})

test('the level chooses the versions that are checked, and can be set before the subject exists', async () => {
  await fails(get('/config/dev.levels'), 40408)
  expect(await get('/config/dev.levels?defaultToGlobal=true')).toEqual({ compatibilityLevel: 'BACKWARD' })
  expect(await put('/config/dev.levels', { compatibility: 'none' })).toEqual({ compatibility: 'NONE' })
  await register('dev.levels', record([{ name: 'id', type: 'boolean' }]))
  await register('dev.levels', withOptional())

  const check = async (path = '') =>
    (await post(`/compatibility/subjects/dev.levels/versions${path}`, { schema: withOptional('a') })).is_compatible
  await put('/config/dev.levels', { compatibility: 'BACKWARD_TRANSITIVE' })
  expect([await check(), await check('/1'), await check('/latest')]).toEqual([false, false, true])
  await remove('/subjects/dev.levels/versions/1')
  expect(await check()).toBe(true)

  expect(await remove('/config/dev.levels')).toEqual({ compatibilityLevel: 'BACKWARD_TRANSITIVE' })
  await fails(remove('/config/dev.levels'), 40401)
  await fails(put('/config/dev.levels', { compatibility: 'SIDEWAYS' }), 42203)
  await fails(put('/config/dev.levels', { defaultRuleSet: { domainRules: [] } }), 42203, /defaultRuleSet/)
})

test('a deleted version is hidden but read by id, and its number is not used again', async () => {
  const ids = []
  for (const name of ['d1', 'd2', 'd3']) ids.push(await register('dev.gone', withOptional(name)))
  await fails(remove('/subjects/dev.gone/versions/3?permanent=true'), 40407)
  expect(await remove('/subjects/dev.gone/versions/latest')).toBe(3)
  await fails(remove('/subjects/dev.gone/versions/3'), 40406)
  await fails(get('/subjects/dev.gone/versions/3'), 40402)
  await fails(post('/subjects/dev.gone', { schema: withOptional('d3') }), 40403)
  expect((await post('/subjects/dev.gone?deleted=true', { schema: withOptional('d3') })).version).toBe(3)
  expect((await get('/subjects/dev.gone/versions/latest')).version).toBe(2)
  expect(await instance.admin('GET /schemas/:name', { name: 'dev.gone' })).toMatchObject({
    latest: 2,
    text: withOptional('d2'),
  })
  expect(await get('/subjects/dev.gone/versions?deletedOnly=true')).toEqual([3])
  expect(await get(`/schemas/ids/${ids[2]}`)).toEqual({ schema: withOptional('d3') })

  expect(await register('dev.gone', withOptional('d3'))).toBe(ids[2])
  expect(await get('/subjects/dev.gone/versions')).toEqual([1, 2, 4])
  await remove('/subjects/dev.gone/versions/1')
  expect(await remove('/subjects/dev.gone/versions/1?permanent=true')).toBe(1)
  await fails(get(`/schemas/ids/${ids[0]}`), 40403)
  expect(await get('/subjects/dev.gone/versions?deleted=true')).toEqual([2, 3, 4])
})

test('a deleted subject starts afresh, and goes for good with its config', async () => {
  const id = await register('dev.reborn', withOptional('reborn'))
  await fails(remove('/subjects/dev.reborn?permanent=true'), 40405)
  expect(await remove('/subjects/dev.reborn')).toEqual([1])
  await fails(remove('/subjects/dev.reborn'), 40404)
  await fails(get('/subjects/dev.reborn/versions'), 40401)
  expect(await get('/subjects?subjectPrefix=dev.reb')).toEqual([])
  expect(await get('/subjects?subjectPrefix=dev.reb&deletedOnly=true')).toEqual(['dev.reborn'])

  await register('dev.reborn', '"long"')
  expect(await get('/subjects/dev.reborn/versions')).toEqual([2])
  await put('/config/dev.reborn', { normalize: true })
  await remove('/subjects/dev.reborn')
  expect(await remove('/subjects/dev.reborn?permanent=true')).toEqual([1, 2])
  await fails(get(`/schemas/ids/${id}`), 40403)
  await fails(get('/config/dev.reborn'), 40408)
  await fails(remove('/subjects/dev.reborn'), 40401)
  expect(await register('dev.other', withOptional('after'))).toBeGreaterThan(id + 1)
})

test('references resolve in each format, and hold their targets back', async () => {
  const cases = [
    ['AVRO', 'Money', record([ID_FIELD], 'Money'), record([{ name: 'total', type: 'Money' }])],
    ['JSON', 'money.json', '{"type":"number"}', '{"type":"object","properties":{"total":{"$ref":"money.json"}}}'],
    [
      'PROTOBUF',
      'a/money.proto',
      'syntax="proto3"; message Money {}',
      'syntax="proto3"; import "a/money.proto"; message Order { Money total = 1; }',
    ],
  ]
  for (const [schemaType, name, target, schema] of cases) {
    const subject = `dev.${name}`
    const path = `/subjects/${encodeURIComponent(subject)}`
    const references = [{ name, subject, version: 1 }]
    await fails(register(`dev.refers-${schemaType}`, schema, { schemaType, references }), 42201, /not registered/)
    await register(subject, target, { schemaType })
    await fails(register(`dev.refers-${schemaType}`, schema, { schemaType }), 42201)
    const id = await register(`dev.refers-${schemaType}`, schema, {
      schemaType,
      references: [{ name, subject, version: -1 }],
    })
    expect((await get(`/schemas/ids/${id}`)).references).toEqual(references)
    expect(await get(`${path}/versions/1/referencedby`)).toEqual([id])
    await fails(remove(path), 42206)
    await remove(`/subjects/dev.refers-${schemaType}`)
    await remove(path)
    await fails(remove(`${path}?permanent=true`), 42206)
  }
})

test('Protobuf goes both ways between text and descriptors, and normalising ignores the order of fields', async () => {
  const schemaType = 'PROTOBUF'
  const schema =
    'syntax = "proto3";\npackage shop;\n// An order.\nmessage Order { string id = 1; Line line = 2; }\nmessage Line {}'
  const id = await register('dev.proto', schema, { schemaType })
  const { schema: serialized } = await get(`/schemas/ids/${id}?format=serialized`)
  expect(await register('dev.proto', serialized, { schemaType })).toBe(id)
  await register('dev.proto-too', serialized, { schemaType })
  expect(await get('/subjects/dev.proto-too/versions/1/schema')).toMatch(/^syntax = "proto3";[^]*string id = 1;/)

  const reordered = schema.replace('string id = 1; Line line = 2;', 'Line line = 2; string id = 1;')
  await fails(post('/subjects/dev.proto', { schemaType, schema: reordered }), 40403)
  expect((await post('/subjects/dev.proto?normalize=true', { schemaType, schema: reordered })).id).toBe(id)
  await put('/config/dev.proto', { normalize: true })
  expect(await register('dev.proto', reordered, { schemaType })).toBe(id)
  await fails(register('dev.proto', 'AAAA', { schemaType }), 42201)
})

test('each context has its own ids, by name or by path', async () => {
  expect(await register(':.eu:dev.ctx', withOptional('eu'))).toBe(1)
  const references = [{ name: 'Order', subject: 'dev.ctx', version: 1 }]
  const schema = record([{ name: 'order', type: 'Order' }], 'Wrapper')
  expect(await post('/contexts/.eu/subjects/dev.wrapper/versions', { schema, references })).toEqual({ id: 2 })
  for (const path of [
    '/contexts/.eu/schemas/ids/2',
    '/schemas/ids/2?subject=:.eu:',
    '/schemas/ids/2?subject=dev.wrapper',
  ]) {
    expect(await get(path)).toEqual({ schema, references })
  }
  expect(await get('/contexts')).toEqual(['.', '.eu'])
  expect(await get('/contexts/.eu/subjects')).toEqual([':.eu:dev.ctx', ':.eu:dev.wrapper'])
  expect(await get('/subjects?subjectPrefix=dev.ctx')).toEqual([])
  await fails(get('/subjects/dev.ctx/versions'), 40401)
  for (const subject of [':.eu:', ':.e u:dev.a', ' dev.a', 'dev.\0']) await fails(register(subject, '"int"'), 42208)
})

test('modes stop writes, or take ids and numbers as they are given', async () => {
  await fails(get('/mode/dev.moved'), 40409)
  await fails(put('/mode/dev.moved', { mode: 'SOMETIMES' }), 42204)
  await fails(register('dev.moved', '"int"', { id: 900 }), 42205)
  await put('/mode/dev.moved', { mode: 'IMPORT' })
  await fails(register('dev.moved', '"int"'), 42205)
  await fails(register('dev.moved', '"int"', { id: 2 ** 31 - 1 }), 40301, /only an admin/)
  await fails(asAdmin.register('dev.moved', '"int"', { id: 1 }), 42205, /another schema/)
  expect(await register('dev.moved', '"int"', { id: 900, version: 3 })).toBe(900)
  expect(await asAdmin.register('dev.moved', '"boolean"', { id: 800, version: 7 })).toBe(800)
  expect(await asAdmin.register('dev.moved', '"int"', { id: 900, version: 8 })).toBe(900)
  await fails(register('dev.moved', '"int"', { id: 901 }), 42207)
  expect(await get('/subjects/dev.moved/versions')).toEqual([3, 7, 8])

  await put('/mode/dev.moved', { mode: 'READONLY' })
  expect(await register('dev.moved', '"int"')).toBe(900)
  await fails(register('dev.moved', '"long"'), 42205)
  await fails(remove('/subjects/dev.moved'), 42205)
  await fails(put('/mode/dev.moved', { mode: 'IMPORT' }), 42205, /force/)
  expect(await remove('/mode/dev.moved')).toEqual({ mode: 'READONLY' })
  expect(await register('dev.moved', '"long"')).toBeGreaterThan(0)
  expect(await register('dev.next', withOptional('next'))).toBeGreaterThan(900)
})

test('metadata and rules make a version, are inherited, and find it again', async () => {
  const metadata = { properties: { major: '1' } }
  const plain = await register('dev.meta', withOptional('m1'))
  const tagged = await register('dev.meta', withOptional('m1'), {
    metadata,
    ruleSet: { domainRules: [{ name: 'check' }] },
  })
  expect(tagged).not.toBe(plain)
  await register('dev.meta', withOptional('m2'), { metadata: null })
  expect(await get('/subjects/dev.meta/metadata?key=major&value=1')).toMatchObject({ version: 3, metadata })
  await fails(get('/subjects/dev.meta/metadata?key=major&value=2'), 40403)
})

test('an alias stands for its subject', async () => {
  const id = await register('dev.target', withOptional('target'))
  await put('/config/dev.alias', { alias: 'dev.target' })
  expect(await get('/subjects/dev.alias/versions/latest')).toMatchObject({ subject: 'dev.target', id })
})

test('lists are paged', async () => {
  await Promise.all(['a', 'b', 'c', 'd'].map((name) => register(`dev.page.${name}`, withOptional(name))))
  expect(await get('/subjects?subjectPrefix=dev.page.&offset=1&limit=2')).toEqual(['dev.page.b', 'dev.page.c'])
  expect(await get('/subjects?subjectPrefix=dev.page.&offset=3&limit=-1')).toEqual(['dev.page.d'])
  expect(await get('/schemas?subjectPrefix=dev.page.&latestOnly=true&limit=1')).toMatchObject([
    { subject: 'dev.page.a' },
  ])
})

test('bad input gets its code', async () => {
  for (const version of ['0', 'first', '1.5', '99999999999'])
    await fails(get(`/subjects/dev.read/versions/${version}`), 42202)
  for (const body of [
    null,
    {},
    { schema: 7 },
    { schema: '{"type":"record"}' },
    { schema: '"int"', schemaType: 'XML' },
  ]) {
    await fails(post('/subjects/dev.bad/versions', body), 42201)
  }
  await fails(register('dev.bad', ' '.repeat(5 << 20)), 42209)
  await fails(register('dev.bad', ' '.repeat(11 << 20)), 42209)
  await fails(get('/subjects/%E0/versions'), 400)
  await fails(get('/schemas/ids/none'), 40403)
  await fails(get('/subjects/__proto__/versions'), 40401)
  await fails(get('/nothing'), 404)
  await fails(put('/subjects', {}), 405)
})

test('a token is needed, as a bearer or a password, and stops working when it is revoked', async () => {
  const viewer = await instance.admin('POST /tokens', { name: 'consumer', serviceRole: 'viewer' })
  const basic = registryClient(url, bearer, { authorization: `Basic ${btoa(`anyone:${viewer.token}`)}` })
  const id = await register('dev.rights', withOptional('rights'))
  expect(await basic.register('dev.rights', withOptional('rights'))).toBe(id)
  await fails(basic.register('dev.rights', withOptional('more')), 40301)
  await fails(basic.delete('/subjects/dev.rights'), 40301)
  await fails(basic.put('/config/dev.rights', { compatibility: 'FULL' }), 40301)

  await basic.get(`/schemas/ids/${id}`)
  await fails(registryClient(url, () => '').get(`/schemas/ids/${id}`), 401)
  await instance.admin('DELETE /tokens/:id', { id: viewer.id })
  await fails(basic.get(`/schemas/ids/${id}`), 401)
})

test('all of it is there after a crash', async () => {
  const everything = () => current.get('/schemas?deleted=true')
  const before = await everything()
  await instance.stop('SIGKILL')
  await instance.launch()
  expect(await everything()).toEqual(before)
})

test('metadata that comes with no schema makes a version of the latest', async () => {
  const schema = withOptional('described')
  await register('dev.described', schema)
  const metadata = { properties: { owner: 'ada' } }
  await post('/subjects/dev.described/versions', { metadata })
  expect(await get('/subjects/dev.described/versions/latest')).toMatchObject({ version: 2, schema, metadata })
  await fails(post('/subjects/dev.undescribed/versions', { metadata }), 42201)
})

test('the types that clients take for built in need no reference', async () => {
  const types = ['CalendarPeriod', 'Color', 'Expr', 'Fraction', 'LocalizedText', 'Quaternion']
  const imports = types.map((type) => `import "google/type/${type.replace(/\B[A-Z]/, '_$&').toLowerCase()}.proto";`)
  const fields = types.map((type, index) => `google.type.${type} f${index} = ${index + 1};`)
  const schema = `syntax = "proto3"; ${imports.join(' ')} message M { ${fields.join(' ')} }`
  expect(await register('dev.built-in', schema, { schemaType: 'PROTOBUF' })).toBeGreaterThan(0)
})

test('a config can be written back as it was read', async () => {
  await put('/config/dev.original', { compatibility: 'FULL', normalize: true })
  await put('/config/dev.copy', await get('/config/dev.original'))
  expect(await get('/config/dev.copy')).toEqual({ compatibilityLevel: 'FULL', normalize: true })
})
