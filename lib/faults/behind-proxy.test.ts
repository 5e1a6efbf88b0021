import { execFileSync } from 'node:child_process'
import { once } from 'node:events'
import { readFileSync } from 'node:fs'
import { request as forward } from 'node:http'
import { createServer, request } from 'node:https'
import { join } from 'node:path'
import { text } from 'node:stream/consumers'
import { gunzipSync } from 'node:zlib'
import { afterAll, beforeAll, describe, expect, test } from 'vitest'
import { scratchFolder } from '@/lib/testing/command'
import { Instance, PASSWORD } from '@/lib/testing/instance'
import { hasPostgres } from '@/lib/testing/postgres'
import { findProgram } from '@/lib/testing/programs'
import { withOptional } from '@/lib/testing/registry'
import { logOf } from './testing/logged'

const SECRETS = { EVSEAL_SECRET: 'the instance secret, of some length', EVSEAL_OIDC_CLIENT_SECRET: 'the-client-secret' }

describe.skipIf(!findProgram('openssl'))('behind a TLS proxy', () => {
  let proxy, ca, origin, instance, admin
  const cookiesOf = ({ headers }) => headers['set-cookie'].map((set) => set.split(';')[0]).join('; ')

  async function send(path, { body, ...options } = {}) {
    const [response] = await once(request(origin + path, { ca, agent: false, ...options }).end(body), 'response')
    return { status: response.statusCode, headers: response.headers, body: await text(response) }
  }

  async function signIn(form = {}) {
    const page = await send('/api/auth/csrf')
    const fields = { ...JSON.parse(page.body), email: admin.email, password: PASSWORD, ...form }
    const headers = { cookie: cookiesOf(page), 'content-type': 'application/x-www-form-urlencoded' }
    return send('/api/auth/callback/password', { method: 'POST', headers, body: String(new URLSearchParams(fields)) })
  }

  beforeAll(async () => {
    const pem = join(scratchFolder(), 'proxy.pem')
    const subject = ['-subj', '/CN=proxy', '-addext', 'subjectAltName=IP:127.0.0.1']
    const key = ['-newkey', 'ec', '-pkeyopt', 'ec_paramgen_curve:P-256', '-nodes', '-keyout', `${pem}.key`]
    execFileSync('openssl', ['req', '-x509', ...key, ...subject, '-out', pem], { stdio: 'ignore' })
    ca = readFileSync(pem)
    // It passes on whatever a client claims of the host, as a careless one would.
    proxy = createServer({ cert: ca, key: readFileSync(`${pem}.key`) }, (incoming, outgoing) => {
      const headers = { ...incoming.headers, 'x-forwarded-proto': 'https', 'x-forwarded-host': 'elsewhere.example' }
      const relay = (answer) => answer.pipe(outgoing.writeHead(answer.statusCode, answer.headers))
      incoming.pipe(forward(instance.url + incoming.url, { method: incoming.method, headers }, relay))
    })
    await once(proxy.listen(0, '127.0.0.1'), 'listening')
    origin = `https://127.0.0.1:${proxy.address().port}`
    instance = await Instance.withAdmin({
      database: hasPostgres ? 'PostgreSQL' : 'embedded',
      // Nothing here trusts the proxy's certificate, so single sign-on and webhooks fail.
      env: { ...SECRETS, EVSEAL_PUBLIC_URL: origin, EVSEAL_OIDC_ISSUER: origin, EVSEAL_OIDC_CLIENT_ID: 'evseal' },
    })
    admin = instance.admin
  })
  afterAll(() => Promise.all([instance?.stop(), proxy?.close()]))

  test('cookies are secure, and pages carry the security headers', async () => {
    const signedIn = await signIn()
    expect(signedIn.headers['set-cookie']).toContainEqual(expect.stringMatching(/^evseal\.session=/))
    for (const cookie of signedIn.headers['set-cookie']) expect(cookie).toMatch(/HttpOnly; Secure; SameSite=Lax/)

    const page = await send('/events', { headers: { cookie: cookiesOf(signedIn) } })
    expect(page).toMatchObject({
      status: 200,
      headers: {
        'strict-transport-security': 'max-age=31536000',
        'content-security-policy': expect.stringMatching(/script-src 'self' 'nonce-[^']+';.*frame-ancestors 'none'/),
        'x-content-type-options': 'nosniff',
        'referrer-policy': 'same-origin',
        'cache-control': expect.stringContaining('no-store'),
      },
    })
    expect(page.headers).not.toHaveProperty('x-powered-by')
    expect((await send('/api/v1/me')).headers).toMatchObject({ 'cache-control': 'no-store' })
  })

  test('links and redirects lead to the public address, whatever a request claims', async () => {
    expect(instance.setupUrl).toContain(`${origin}/join#`)
    expect((await send('/events?owner=a')).headers.location).toBe('/sign-in?next=%2Fevents%3Fowner%3Da')
    expect((await signIn({ callbackUrl: '/events' })).headers.location).toBe(`${origin}/events`)
    for (const callbackUrl of ['https://elsewhere.example/', '//elsewhere.example', `${origin}@elsewhere.example`])
      expect(new URL((await signIn({ callbackUrl })).headers.location).origin, callbackUrl).toBe(origin)
    for (const path of ['//elsewhere.example/', '/\\elsewhere.example/', '/events/'])
      expect(new URL((await send('', { path })).headers.location, origin).origin, path).toBe(origin)
    expect(JSON.parse((await send('/api/auth/providers')).body).oidc.callbackUrl).toBe(
      `${origin}/api/auth/callback/oidc`,
    )
  })

  test('a request that offers an upgrade is answered as any other', async () => {
    await send('/sign-in')
    expect((await send('/healthz', { headers: { connection: 'upgrade', upgrade: 'h2c' } })).body).toBe('ok\n')
  })

  test('another site can neither sign a visitor in, nor write or read as them', async () => {
    expect((await signIn({ csrfToken: 'forged' })).headers['set-cookie']?.join() ?? '').not.toContain('evseal.session')
    const { token } = await admin('POST /tokens', { name: 'typed into a browser' })
    const headers = { origin: 'https://elsewhere.example', cookie: admin.cookie, 'content-type': 'text/plain' }
    const body = JSON.stringify({ schema: withOptional() })
    const remembered = { ...headers, authorization: `Basic ${btoa(`user:${token}`)}` }
    expect(
      (await send('/registry/subjects/dev.a/versions', { method: 'POST', headers: remembered, body })).status,
    ).toBe(400)
    for (const path of ['/api/v1/tokens', '/mcp', '/registry/subjects/dev.a/versions']) {
      expect((await send(path, { method: 'POST', headers, body })).status, path).toBe(401)
      const preflight = await send(path, {
        method: 'OPTIONS',
        headers: { ...headers, 'access-control-request-method': 'POST' },
      })
      expect(preflight.headers).not.toHaveProperty('access-control-allow-origin')
    }
    for (const path of ['/api/v1/backup', '/metrics']) expect((await send(path, { headers })).status, path).toBe(401)
  })

  test('no secret is in the log, an export, a backup or an error', async () => {
    const { token } = await admin('POST /tokens', { name: 'operator' })
    const { link } = await admin('POST /invitations', { email: 'new@example.com', roles: ['viewer'] })
    const { secret } = await admin('POST /webhooks', { name: 'chat', url: `${origin}/the-hook-path` })
    await expect
      .poll(async () => JSON.stringify(await admin('GET /deliveries', {})), { timeout: 30_000 })
      .toMatch(/certificate/)

    const headers = { authorization: `Bearer ${token}` }
    const refusals = await Promise.all([
      signIn({ email: PASSWORD }),
      instance.postAuthForm('signin/oidc', {}),
      send(`/metrics?token=${token}`),
      send('/registry/subjects', { headers: { authorization: `Bearer ${token}x` } }),
      send('/api/v1/me/password', {
        method: 'POST',
        headers,
        body: JSON.stringify({ current: PASSWORD, password: 1 }),
      }),
    ])
    const routes = ['/export', '/ledger/export', '/users', '/tokens', '/webhooks', '/deliveries']
    const answers = await Promise.all(routes.map((route) => send(`/api/v1${route}`, { headers })))
    expect(answers.map(({ status }) => status)).toEqual(routes.map(() => 200))
    const backup = gunzipSync(
      await (await fetch(`${instance.url}/api/v1/backup`, { headers })).arrayBuffer(),
    ).toString()
    expect(backup).toContain(admin.email)

    const said = JSON.stringify([refusals, answers, await send('/metrics', { headers }), logOf(instance)])
    const session = /evseal\.session=([^;]+)/.exec(admin.cookie)[1]
    const secrets = [...Object.values(SECRETS), PASSWORD, token, link.split('#')[1], secret, 'the-hook-path', session]
    expect(secrets.filter((one) => said.includes(one) || backup.includes(one))).toEqual([])
    expect(said).not.toContain('scrypt$')
    expect(logOf(instance).map(({ event }) => event)).toEqual(
      expect.arrayContaining(['started', 'refused', 'password.wrong']),
    )
  })
})
