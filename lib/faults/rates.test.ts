import { Agent, request } from 'node:http'
import { afterAll, beforeAll, expect, test } from 'vitest'
import { LIMITS } from '@/lib/model/limits'
import { company } from '@/lib/testing/company'
import { hasPostgres } from '@/lib/testing/postgres'

const staff = company({ database: hasPostgres ? 'PostgreSQL' : 'embedded' })
const agent = new Agent({ keepAlive: true })
let author, approver
beforeAll(async () => {
  const headersOf = async (person) => ({
    authorization: `Bearer ${(await person('POST /tokens', { name: 'rate' })).token}`,
  })
  ;[author, approver] = [await headersOf(staff.author), await headersOf(staff.approver)]
})
afterAll(() => agent.destroy())

const send = (method, path, headers = {}) =>
  new Promise((resolve, reject) =>
    request(staff.instance.url + path, { method, headers, agent }, (answer) =>
      answer.resume().on('end', () => resolve(answer)),
    )
      .on('error', reject)
      .end(),
  )
const statusOf = async (...asked) => (await send(...asked)).statusCode

/** Asks as fast as it is answered, until it is refused. */
async function expectLimited(mostASecond, ...asked) {
  let served = 0
  const refusals = await Promise.all(
    Array.from({ length: 8 }, async () => {
      for (let answer; ; served++) if ((answer = await send(...asked)).statusCode === 429) return answer
    }),
  )
  // Setting up may have used a few.
  expect(served).toBeGreaterThan(mostASecond * LIMITS.rateSeconds - 25)
  for (const { headers } of refusals) expect(headers['retry-after']).toMatch(new RegExp(`^[1-${LIMITS.rateSeconds}]$`))
}

test("a caller's writes are limited, but not their reads, their validations, the registry or anyone else", async () => {
  await expectLimited(LIMITS.callsASecond, 'POST', '/api/v1/proposals', author)
  const statuses = await Promise.all([
    statusOf('GET', '/api/v1/me', author),
    statusOf('GET', '/registry/subjects', author),
    statusOf('POST', '/api/v1/validations', author),
    statusOf('POST', '/api/v1/proposals', approver),
  ])
  expect(statuses).toEqual([200, 200, 400, 400])
  await expect.poll(() => statusOf('POST', '/api/v1/proposals', author), { timeout: 10_000, interval: 500 }).toBe(400)
})

test("strangers' calls are limited, and nobody who shares their address is", async () => {
  await expectLimited(LIMITS.callsASecond, 'GET', '/api/v1/me')
  const statuses = await Promise.all([
    statusOf('GET', '/api/v1/me', author),
    statusOf('GET', '/api/v1/me', { cookie: staff.author.cookie }),
    statusOf('GET', '/registry/subjects', author),
    statusOf('GET', '/healthz'),
  ])
  expect(statuses).toEqual([200, 200, 200, 200])
})

test("strangers' pages are limited, and a browser that has signed in before still gets the form", async () => {
  const { headers } = await send('GET', '/events', { cookie: staff.author.cookie, accept: 'text/html' })
  await expectLimited(LIMITS.pagesASecond, 'GET', '/api/auth/csrf')
  expect(await statusOf('GET', '/sign-in', { cookie: headers['set-cookie'][0].split(';')[0] })).toBe(200)
})
