import { readFileSync } from 'node:fs'
import { request } from 'node:http'
import { join } from 'node:path'
import { json } from 'node:stream/consumers'
import { setTimeout } from 'node:timers/promises'
import { beforeAll, describe, expect, test } from 'vitest'
import { LIMITS } from '@/lib/model/limits'
import { PROJECT } from '@/lib/testing/command'
import { company } from '@/lib/testing/company'
import { hasPostgres } from '@/lib/testing/postgres'
import { registryClient, withOptional } from '@/lib/testing/registry'
import { healthOf, logOf } from './testing/logged'

test('the manual states each limit, and no other', () => {
  const rows = readFileSync(join(PROJECT, 'docs/operations.md'), 'utf8').split('## Limits')[1].split('\n## ')[0]
  const stated = Array.from(
    rows.matchAll(/\| ([\d,]+)(?: (Ki|Mi))?[^|\n]*\| `(\w+)` \|$/gm),
    ([, digits, unit, name]) => [name, Number(digits.replaceAll(',', '')) * ({ Ki: 2 ** 10, Mi: 2 ** 20 }[unit] ?? 1)],
  )
  expect(Object.fromEntries(stated)).toEqual(LIMITS)
})

describe('with a heap of 128 MiB', () => {
  const staff = company({
    database: hasPostgres ? 'PostgreSQL' : 'embedded',
    env: { NODE_OPTIONS: '--max-old-space-size=128' },
  })
  let greedy, other
  beforeAll(async () => {
    greedy = (await staff.author('POST /tokens', { name: 'greedy' })).token
    other = (await staff.approver('POST /tokens', { name: 'other' })).token
  })

  /** With a length, the body is stated and left to be sent. */
  function open(path, length?, token = greedy) {
    const headers = {
      authorization: `Bearer ${token}`,
      'content-type': 'application/json',
      accept: 'application/json, text/event-stream',
      ...(length && { 'content-length': length }),
    }
    const sent = request(staff.instance.url + path, { method: 'POST', headers, agent: false })
    const answer = new Promise((resolve) => sent.on('response', resolve).on('error', resolve))
    sent.flushHeaders()
    return Object.assign(sent, { answer })
  }
  const post = (path, body) => open(path, Buffer.byteLength(body)).end(body).answer
  async function refusalOf(answer) {
    const response = await answer
    const { error, message = error.message } = await json(response)
    return `${response.statusCode} ${message}`
  }

  async function expectOthersServed() {
    const registry = registryClient(
      () => staff.instance.url,
      () => other,
    )
    expect(await registry.register(`dev.other${Date.now()}`, withOptional('a'))).toBeGreaterThan(0)
    await staff.propose(staff.approver, { kind: 'Domain', name: 'dev.other' })
    expect(await healthOf(staff.instance)).toBe(200)
  }

  describe.each(['/api/v1/checks', '/registry/subjects/dev.a/versions', '/mcp'])('%s', (path) => {
    test('refuses a body that is too long, too deep or too finely cut', async () => {
      expect(await refusalOf(open(path, LIMITS.requestSize + 1).answer)).toMatch(/^4(13|22) .*10 MiB at most/)
      const unstated = open(path)
      unstated.write(' '.repeat(LIMITS.requestSize + 1))
      expect(await refusalOf(unstated.answer)).toMatch(/^4(13|22) .*10 MiB at most/)
      expect(await refusalOf(post(path, '['.repeat(1_000_000)))).toMatch(/^4(13|22) .*400 levels/)
      expect(await refusalOf(post(path, `[${'{},'.repeat(3_000_000)}0]`))).toMatch(/^4(13|22) .*1,000,000 values/)
    })

    test("holds only so much of one caller's bodies, and frees it when they hang up", async () => {
      const fitting = Math.floor(LIMITS.callerBodiesSize / LIMITS.requestSize)
      const uploads = Array.from({ length: fitting + 1 }, () => open(path, LIMITS.requestSize))
      const refused = await Promise.race(uploads.map(({ answer }) => answer))
      expect([refused.statusCode, refused.headers['retry-after']]).toEqual([429, '1'])
      await expectOthersServed()
      for (const upload of uploads) upload.destroy()
      await expect.poll(() => refusalOf(post(path, 'x'.repeat(LIMITS.requestSize)))).toMatch(/^400 .*not JSON/)
    })
  })

  test("queues only so many of one caller's requests, and others do not wait behind them", async () => {
    const length = LIMITS.requestsAtOnce + LIMITS.requestsWaiting + 1
    const waiting = Array.from({ length }, (_, index) => open(index % 2 ? '/mcp' : '/api/v1/checks', 2))
    expect((await Promise.race(waiting.map(({ answer }) => answer))).statusCode).toBe(429)
    await expectOthersServed()
    expect(await staff.instance.withToken(greedy)('GET /me', {})).toMatchObject({ name: 'author' })
    for (const sent of waiting) sent.destroy()
    await expect.poll(() => refusalOf(post('/api/v1/checks', '[]'))).toMatch(/^400 /)
  })

  test('a caller who hangs up before the answer loses no turn', async () => {
    for (let count = 0; count < 3 * LIMITS.requestsAtOnce; count++) {
      const body = JSON.stringify({ edits: [{ resource: { kind: 'Domain', name: `d${count}` } }] })
      const sent = open('/api/v1/checks', body.length)
      await new Promise((flushed) => sent.end(body, flushed))
      await setTimeout(count)
      sent.destroy()
    }
    expect(await refusalOf(post('/api/v1/checks', '[]'))).toMatch(/^400 /)
  })

  test('a large upload is read, and what is wrong with it is named', async () => {
    const files = [{ path: 'huge.yaml', text: '#'.repeat(LIMITS.uploadSize / 8) }]
    const { findings } = await staff.author('POST /checks/files', { files })
    expect(findings).toMatchObject([{ file: 'huge.yaml', message: expect.stringContaining('limit') }])
    expect(await refusalOf(open('/api/v1/checks/files', LIMITS.uploadSize + 1).answer)).toMatch(/^413 /)
  })

  test('a check that runs out of memory fails alone', async () => {
    const files = [{ path: 'dense.yaml', text: `kind: Team\nmembers: [${'a,'.repeat(3_000_000)}]` }]
    await expect(staff.author('POST /checks/files', { files })).rejects.toMatchObject({ status: 503 })
    await expectOthersServed()
  })

  test('a stranger cannot send a large form, or queue passwords without end', async () => {
    const form = open('/api/auth/callback/password', LIMITS.formSize + 1)
    const unstated = open('/api/auth/callback/password')
    expect([(await form.answer).statusCode, (await unstated.answer).statusCode]).toEqual([413, 411])

    const guesses = Array.from({ length: 3 * LIMITS.signInsWaiting }, () =>
      staff.instance.postAuthForm('callback/password', { email: 'nobody@example.com', password: 'a guess' }),
    )
    const errors = (await Promise.all(guesses)).map(({ error }) => error)
    expect(errors).toContain('Busy')
    expect(errors.filter((error) => error === 'CredentialsSignin')).toHaveLength(LIMITS.signInAttempts)
  })

  test('none of this is an error in the log', () => {
    expect(logOf(staff.instance).filter(({ level }) => level === 'error')).toEqual([])
    expect(logOf(staff.instance)).toContainEqual(expect.objectContaining({ event: 'refused', status: 429 }))
  })
})
