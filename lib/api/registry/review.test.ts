// The registry API is no way around review.

import { beforeAll, expect, test } from 'vitest'
import { company } from '@/lib/testing/company'
import { onEachDatabase } from '@/lib/testing/on-each-database'
import { avroText, ORDER_FIELDS } from '@/lib/testing/orders'
import { proposalOf, registryClient, withOptional } from '@/lib/testing/registry'

onEachDatabase((database) => {
  const staff = company({ database })
  const { importOrders, approve, publish, unmet } = staff
  const tokens = { service: '', admin: '' }
  const url = () => staff.instance.url
  const { get, post, put, delete: remove, register } = registryClient(url, () => tokens.service)
  const asAdmin = registryClient(url, () => tokens.admin)

  beforeAll(async () => {
    tokens.service = (await staff.admin('POST /tokens', { name: 'producer', serviceRole: 'author' })).token
    tokens.admin = (await staff.admin('POST /tokens', { name: 'own' })).token
  })

  test('a new version opens one proposal however often it is sent, and gets its id once approved', async () => {
    const orders = await importOrders()
    const { name, text } = orders.withOptional('coupon')
    const ids = await Promise.all(
      Array.from({ length: 6 }, (_, index) => proposalOf(register(name, text + ' '.repeat(index)))),
    )
    const [id] = ids
    expect(new Set(ids).size).toBe(1)
    await expect(asAdmin.register(name, text)).rejects.toMatchObject({
      error_code: 42205,
      message: expect.stringMatching(new RegExp(`${url()}/proposals/${id} .*Approval from checkout`)),
    })
    expect(await get(`/subjects/${name}/versions`)).toEqual([1])

    await approve(id, staff.approver)
    const given = await Promise.all([register(name, text), register(name, text)])
    expect(await get(`/subjects/${name}/versions/latest`)).toMatchObject({ version: 2, id: given[0] })
    expect(given[1]).toBe(given[0])
    const { resource } = await staff.author('GET /resources/:kind/:name', { kind: 'Schema', name })
    expect(resource).toMatchObject({ owner: 'checkout', tags: orders.schema.tags })
  })

  test('a version that a person has already proposed points to their proposal, and leaves publishing to them', async () => {
    const proposed = (await importOrders()).withOptional('gift')
    const id = await staff.propose(staff.author, proposed)
    expect(await proposalOf(register(proposed.name, proposed.text))).toBe(id)
    await approve(id, staff.approver)
    expect(await proposalOf(register(proposed.name, proposed.text))).toBe(id)
    await publish(id)
    expect(await register(proposed.name, proposed.text)).toBeGreaterThan(0)
  })

  test('a new subject can be approved as it is, and a withdrawn one is not proposed again by a retry', async () => {
    await approve(await proposalOf(register('refunds-value', withOptional())), staff.billing)
    expect(await register('refunds-value', withOptional())).toBeGreaterThan(0)

    const id = await proposalOf(register('unwanted-value', withOptional()))
    await staff.admin('POST /proposals/:id/withdraw', { id })
    await expect(register('unwanted-value', withOptional())).rejects.toThrow(`withdrawn: ${url()}/proposals/${id}`)
  })

  test('a new subject goes to the owner of the longest topic that begins its name', async () => {
    const channel = (name, owner) => ({ kind: 'Channel', name, owner, protocol: 'kafka' })
    const text = [channel('pay', 'checkout'), channel('pay-eu', 'billing')].map((one) => JSON.stringify(one))
    await staff.admin('POST /imports', { files: [{ path: 'topics.yaml', text: text.join('\n---\n') }] })
    expect(await unmet(await proposalOf(register('pay-eu-value', withOptional())))).toEqual([
      expect.stringContaining('billing'),
    ])
  })

  test('a proposal that another version has overtaken is brought up to date, and loses its votes', async () => {
    const { schema } = await importOrders()
    const [first, second] = ['string', 'long'].map(
      (type) => () =>
        register(schema.name, avroText([...ORDER_FIELDS, { name: `a_${type}`, type: ['null', type], default: null }])),
    )
    const id = await approve(await proposalOf(second()), staff.approver)
    await publish(await approve(await proposalOf(first()), staff.approver))
    expect(await proposalOf(second())).toBe(id)
    expect(await unmet(id)).toContain('team:checkout')
  })

  test('a break is refused outright, and removing a tagged field waits for security', async () => {
    const { schema } = await importOrders()
    await expect(
      register(schema.name, avroText([...ORDER_FIELDS, { name: 'currency', type: 'string' }])),
    ).rejects.toMatchObject({
      error_code: 409,
      message: expect.stringMatching(/field currency.*For example.*Fix/),
    })
    const id = await proposalOf(register(schema.name, avroText(ORDER_FIELDS.filter(({ name }) => name !== 'email'))))
    expect(await unmet(id)).toContainEqual(expect.stringMatching(/^security:.*#email/))
  })

  test('config and mode are reviewed, unless they already hold', async () => {
    const { name } = (await importOrders()).schema
    expect(await put(`/config/${name}`, { compatibility: 'BACKWARD' })).toEqual({ compatibility: 'BACKWARD' })
    await expect(put(`/config/${name}`, { compatibility: 'NONE' })).rejects.toMatchObject({ error_code: 42203 })
    await expect(put('/config', { compatibility: 'NONE' })).rejects.toMatchObject({ error_code: 42203 })
    expect(await unmet(await proposalOf(put(`/config/${name}`, { compatibility: 'FORWARD' })))).toEqual([
      'team:checkout',
      'team:billing',
    ])
    expect(await unmet(await proposalOf(put('/config', { compatibility: 'FORWARD' })))).toEqual(
      expect.arrayContaining(['team:billing', 'security']),
    )

    await approve(await proposalOf(put(`/mode/${name}`, { mode: 'READONLY' })), staff.approver)
    await expect(get(`/mode/${name}`)).rejects.toMatchObject({ error_code: 40409 })
    expect(await put(`/mode/${name}`, { mode: 'READONLY' })).toEqual({ mode: 'READONLY' })
    expect(await get(`/mode/${name}`)).toEqual({ mode: 'READONLY' })
  })

  test("a context's level is inherited by what the portal judges too", async () => {
    await approve(await proposalOf(put('/config/:.eu:', { compatibility: 'FULL' })), staff.security)
    await put('/config/:.eu:', { compatibility: 'FULL' })
    await register(':.eu:dev.inherits', avroText(ORDER_FIELDS))
    expect((await staff.author('GET /schemas/:name', { name: ':.eu:dev.inherits' })).level).toBe('FULL')
    await expect(register(':.eu:dev.inherits', avroText(ORDER_FIELDS.slice(1)))).rejects.toMatchObject({
      error_code: 409,
    })
  })

  test('deletion is reviewed, and history outlives it', async () => {
    const name = 'returns-value'
    await publish(await approve(await proposalOf(register(name, withOptional('returns'))), staff.approver))
    for (const path of [`/subjects/${name}`, `/subjects/${name}?permanent=true`]) {
      await approve(await proposalOf(asAdmin.delete(path)), staff.approver)
      expect(await remove(path)).toEqual([1])
    }
    await expect(register(name, '"long"')).rejects.toMatchObject({ error_code: 409 })
    expect(await post(`/compatibility/subjects/${name}/versions`, { schema: '"long"' })).toEqual({
      is_compatible: false,
    })
    await publish(await approve(await proposalOf(register(name, withOptional('returns'))), staff.approver))
    expect(await get(`/subjects/${name}/versions`)).toEqual([2])
  })

  test('deleting the latest version is judged as the step back that it is', async () => {
    const { schema, withOptional: adding } = await importOrders()
    const next = adding('phone')
    await publish(
      await approve(
        await staff.propose(staff.author, { ...next, tags: { ...next.tags, phone: ['pii'] } }),
        staff.approver,
      ),
    )
    const id = await proposalOf(remove(`/subjects/${schema.name}/versions/2`))
    expect(await unmet(id)).toContainEqual(expect.stringMatching(/^security:.*#phone/))
  })

  test('neither an alias nor IMPORT mode gets a version into production', async () => {
    const { schema, withOptional: adding } = await importOrders()
    const { name } = schema
    await put('/config/dev.disguise', { alias: name })
    await publish(await approve(await proposalOf(register('dev.disguise', adding('hidden').text)), staff.approver))
    await register('dev.stand-in', withOptional())
    expect(await staff.rulesBroken(await proposalOf(put(`/config/${name}`, { alias: 'dev.stand-in' })))).toEqual([
      'catalog/references',
    ])

    await expect(put(`/config/${name}`, { alias: 'dev.stand-in' })).rejects.toThrow(
      /cannot be published until its findings are fixed or waived. \[catalog\/references\]/,
    )

    for (const subject of [name, 'legacy-value']) {
      await publish(
        await approve(await proposalOf(put(`/mode/${subject}?force=true`, { mode: 'IMPORT' })), staff.approver),
      )
      await expect(register(subject, '"long"', { id: 7000 })).rejects.toMatchObject({ error_code: 40301 })
    }
    await expect(asAdmin.register(name, '"long"', { id: 7000 })).rejects.toThrow(/has been reviewed/)
    expect(await asAdmin.register('legacy-value', '"long"', { id: 7000 })).toBe(7000)
  })

  if (database === 'embedded') return

  test('replicas never give one id to two schemas, and each knows what the other wrote', async () => {
    const replica = await staff.instance.replica()
    try {
      const clients = [url, () => replica.url].map((address) => registryClient(address, () => tokens.service))
      const schemas = Array.from({ length: 40 }, (_, index) => withOptional(`race${index}`))
      const given = await Promise.all(
        schemas.flatMap((schema, index) =>
          clients.map(async (client, side) => {
            const id = await client.register(`dev.race${index % 5}`, schema)
            expect(await clients[1 - side].get(`/schemas/ids/${id}`)).toEqual({ schema })
            return id
          }),
        ),
      )
      expect(new Set(given).size).toBe(schemas.length)
      await expect.poll(() => clients[1].get('/subjects/dev.race0/versions')).toEqual([1, 2, 3, 4, 5, 6, 7, 8])
    } finally {
      await replica.stop()
    }
  })
})
