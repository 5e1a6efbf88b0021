import { expect, test } from 'vitest'
import { can, ROLES } from '@/lib/model/roles'
import { company } from '@/lib/testing/company'
import { PASSWORD } from '@/lib/testing/instance'
import { onEachDatabase } from '@/lib/testing/on-each-database'
import { query } from '@/lib/testing/postgres'
import { registryClient, withOptional } from '@/lib/testing/registry'
import { otherRoutes, statusOn } from './testing/other-routes'
import { ROUTES } from './v1/routes'

onEachDatabase((database) => {
  const staff = company({ database })
  const send = (path, init = {}) => fetch(staff.instance.url + path, { redirect: 'manual', ...init })
  const call = (route, headers = {}) => {
    const [method, path] = route.split(' ')
    return send(`/api/v1${path.replace(/:\w+/g, '999999')}`, {
      method,
      headers,
      body: method === 'GET' ? undefined : '{"unknown":1}',
    })
  }

  async function expectOtherRoutes(holder, token) {
    const subject = `dev.${holder.kind}.${holder.roles}`
    const admin = (await staff.admin('POST /tokens', { name: 'set-up' })).token
    const registry = registryClient(
      () => staff.instance.url,
      () => admin,
    )
    await registry.register(subject, withOptional())
    await registry.put(`/config/${subject}`, { compatibility: 'FORWARD' })
    await registry.put(`/mode/${subject}`, { mode: 'READWRITE' })
    for (const route of otherRoutes(subject)) {
      const status = await statusOn(staff.instance.url, route, { authorization: `Bearer ${token}` })
      expect(can(holder, route.permission) ? [200, 400, 404, 409] : [403], `${route.method} ${route.path}`).toContain(
        status,
      )
    }
  }

  test('no route in the OpenAPI document answers an anonymous caller, or a made-up credential', async () => {
    const { paths } = await (await send('/api/v1/openapi.json')).json()
    const routes = Object.entries(paths).flatMap(([path, methods]) =>
      Object.keys(methods).map(
        (method) => `${method.toUpperCase()} ${path.replace('/api/v1', '').replace(/\{(\w+)\}/g, ':$1')}`,
      ),
    )
    expect(routes.toSorted()).toEqual([...Object.keys(ROUTES), 'GET /backup', 'PUT /backup'].sort())
    const strangers = [
      {},
      { authorization: 'Bearer evs_x' },
      { authorization: 'Bearer evi_x' },
      { cookie: 'evseal.session=x', 'x-evseal-portal': '1' },
    ]
    for (const route of routes)
      for (const headers of strangers) expect((await call(route, headers)).status, route).toBe(401)
    for (const route of otherRoutes('dev.any'))
      for (const headers of [...strangers, { cookie: staff.admin.cookie, 'x-evseal-portal': '1' }])
        expect(await statusOn(staff.instance.url, route, headers), route.path).toBe(401)
  })

  test('no page shows anything to an anonymous caller', async () => {
    const { event } = await staff.importOrders()
    for (const path of [
      '/',
      '/events',
      `/events/${event.name}`,
      '/proposals/1',
      '/health',
      '/audit',
      '/import',
      '/settings/users',
      '/rules',
    ]) {
      const response = await send(path)
      expect([response.status, response.headers.get('location')], path).toEqual([
        307,
        expect.stringMatching(/^\/sign-in/),
      ])
      expect(await response.text()).not.toContain('/service/order')
    }
  })

  test.each(ROLES)('each route is open to the role %s exactly when its permission says so', async (role) => {
    const person = await staff.instance.addPerson(`only-${role}`, [role])
    const { cookie } = person
    for (const [route, { permission }] of Object.entries(ROUTES)) {
      const { status } = await call(route, { cookie, 'x-evseal-portal': '1' })
      const allowed =
        permission === 'invited' ? [401] : can({ kind: 'person', roles: [role] }, permission) ? [200, 400, 404] : [403]
      expect(allowed, route).toContain(status)
    }
    await expectOtherRoutes({ kind: 'person', roles: [role] }, (await person('POST /tokens', { name: role })).token)
  })

  test.each(['viewer', 'author'])(
    'each route is open to a service that is %s exactly when its permission says so',
    async (role) => {
      const holder = { kind: 'service', roles: [role] }
      const { token } = await staff.admin('POST /tokens', { name: role, serviceRole: role })
      for (const [route, { permission }] of Object.entries(ROUTES)) {
        const allowed = permission === 'invited' ? [401] : can(holder, permission) ? [200, 400, 404] : [403]
        expect(allowed, route).toContain((await call(route, { authorization: `Bearer ${token}` })).status)
      }
      await expectOtherRoutes(holder, token)
    },
  )

  const statusesOf = (token) =>
    Promise.all(
      ['/api/v1/me', '/registry/subjects', '/metrics', '/mcp'].map(
        async (path) => (await send(path, { headers: { authorization: `Bearer ${token}` } })).status,
      ),
    )
  const [WORKING, ENDED] = [
    [200, 200, 200, 405],
    [401, 401, 401, 401],
  ]

  if (database === 'PostgreSQL') {
    test('tokens, sessions and invitations run out', async () => {
      const { instance } = staff
      const person = await instance.addPerson('brief', ['viewer'])
      const { token, id } = await person('POST /tokens', { name: 'brief' })
      const { link } = await staff.admin('POST /invitations', { email: 'late@example.com', roles: ['viewer'] })
      const expire = (table, where, value) =>
        query(instance.env.DATABASE_URL, `UPDATE "${table}" SET "expiresAt" = now() + '3 s' WHERE "${where}" = $1`, [
          value,
        ])
      await expire('Session', 'userId', person.id)
      await expire('Invitation', 'email', 'late@example.com')
      await expire('ApiToken', 'id', id)
      // A change of rights makes the registry read its tokens again, while this one still works.
      await staff.admin('POST /tokens', { name: 'another' })
      expect(await statusesOf(token)).toEqual(WORKING)
      await expect.poll(() => statusesOf(token), { timeout: 30_000 }).toEqual(ENDED)
      await expect(person('GET /me', {})).rejects.toMatchObject({ status: 401 })
      await expect(instance.join(link, 'late')).rejects.toMatchObject({ status: 401 })
    })
  }

  test("another site's form cannot use a visitor's cookie", async () => {
    const response = await send('/api/v1/teams', {
      method: 'POST',
      headers: { cookie: staff.admin.cookie },
      body: '{"name":"forged"}',
    })
    expect(response.status).toBe(401)
  })

  test('disabling a user, revoking a token and signing out each take effect at once', async () => {
    const { instance } = staff
    const person = await instance.addPerson('leaver', ['author'])
    const [first, second] = [
      await person('POST /tokens', { name: 'first' }),
      await person('POST /tokens', { name: 'second' }),
    ]
    const statusOf = (api) =>
      api('GET /me', {}).then(
        () => 200,
        ({ status }) => status,
      )
    await expect(instance.withToken(first.token)('POST /tokens', { name: 'heir' })).rejects.toMatchObject({
      status: 403,
    })
    await expect(staff.author('DELETE /tokens/:id', { id: first.id })).rejects.toMatchObject({ status: 403 })
    await person('DELETE /tokens/:id', { id: first.id })
    expect([await statusesOf(first.token), await statusesOf(second.token)]).toEqual([ENDED, WORKING])

    const otherSession = await instance.signIn(person.email)
    await instance.postAuthForm('signout', {}, person.cookie)
    expect([await statusOf(person), await statusOf(otherSession)]).toEqual([401, 200])
    await staff.admin('PATCH /users/:id', { id: person.id, disabled: true })
    expect([await statusOf(otherSession), await statusesOf(second.token)]).toEqual([401, ENDED])
    await expect(instance.signIn(person.email)).rejects.toThrow('CredentialsSignin')
  })

  test('a link works once, and is never made for an account that exists', async () => {
    const { instance } = staff
    await expect(instance.join(instance.setupUrl, 'second-founder')).rejects.toMatchObject({ status: 401 })
    const { link } = await staff.admin('POST /invitations', { email: 'once@example.com', roles: ['viewer'] })
    const outcomes = await Promise.allSettled([instance.join(link, 'once'), instance.join(link, 'someone-else')])
    expect(outcomes.flatMap(({ value }) => value?.email ?? [])).toEqual(['once@example.com'])
    await expect(
      staff.admin('POST /invitations', { email: 'Approver@example.com', roles: ['viewer'] }),
    ).rejects.toMatchObject({ status: 409 })
  })

  test('guessing passwords is throttled, and a changed password ends every session', async () => {
    const { instance } = staff
    const person = await instance.addPerson('careful', ['viewer'])
    await person('POST /me/password', { current: PASSWORD, password: 'another long password' })
    await expect(person('GET /me', {})).rejects.toMatchObject({ status: 401 })
    const signedIn = await instance.signIn(person.email, 'another long password')
    await Promise.allSettled(Array.from({ length: 10 }, () => instance.signIn(person.email)))
    await expect(instance.signIn(person.email, 'another long password')).rejects.toThrow('TooManyAttempts')
    // Nor can whoever has a token or a session go on guessing.
    const change = (current) => signedIn('POST /me/password', { current, password: PASSWORD })
    await Promise.allSettled(Array.from({ length: 10 }, () => change('a guess')))
    await expect(change('another long password')).rejects.toMatchObject({ status: 429 })
  })

  test("nobody else's guesses lock out a browser that has signed in before", async () => {
    const { instance } = staff
    const browserOf = async ({ cookie }) =>
      (await send('/events', { headers: { cookie, accept: 'text/html' } })).headers.getSetCookie()[0].split(';')[0]
    const person = await instance.addPerson('besieged', ['viewer'])
    const [own, colleagues] = [await browserOf(person), await browserOf(staff.colleague)]
    const forged = colleagues.replace(staff.colleague.id, person.id)
    await Promise.allSettled(Array.from({ length: 10 }, () => instance.signIn(person.email, 'a guess', colleagues)))
    for (const cookie of ['', colleagues, forged])
      await expect(instance.signIn(person.email, PASSWORD, cookie)).rejects.toThrow('TooManyAttempts')
    expect((await instance.signIn(person.email, PASSWORD, own)).id).toBe(person.id)
    expect((await call('GET /me', { cookie: own })).status).toBe(401)
  })

  test("the demo's roles do not exist on a real instance", async () => {
    expect(Object.keys(await (await send('/api/auth/providers')).json())).toEqual(['password'])
  })

  test('a write that fails part-way changes nothing', async () => {
    await staff.admin('PATCH /users/:id', {
      id: (await staff.admin('GET /users', {})).users.find(({ name }) => name === 'only-admin').id,
      disabled: true,
    })
    const state = () =>
      Promise.all([
        staff.admin('GET /teams', {}),
        staff.admin('GET /me', {}),
        staff.admin('GET /ledger/checkpoint', {}),
      ])
    const before = await state()
    await expect(
      staff.admin('PATCH /users/:id', { id: staff.admin.id, roles: ['viewer'], teams: ['billing'] }),
    ).rejects.toThrow('no admin')
    expect(await state()).toEqual(before)
  })

  test('bad requests get their cause', async () => {
    const post = async (body) =>
      (
        await send('/api/v1/proposals', {
          method: 'POST',
          headers: { cookie: staff.author.cookie, 'x-evseal-portal': '1' },
          body,
        })
      ).json()
    expect((await post('{"title":')).error.message).toMatch(/not JSON/)
    expect((await post(Buffer.from('{"title":"café"}', 'latin1'))).error.message).toMatch(/not UTF-8/)
    expect((await post('{"title":"a\\u0000b","edits":[]}')).error.message).toMatch(/^title: /)
    expect((await post(`{"edits":${'['.repeat(5000)}${']'.repeat(5000)}}`)).error.code).toBe('too-large')
    expect((await post(' '.repeat(11 * 1024 * 1024))).error.code).toBe('too-large')
    await expect(staff.author('GET /proposals/:id', { id: '99999999999' })).rejects.toMatchObject({ status: 400 })
    expect(staff.instance.log).not.toContain('"event":"request"')
  })
})
