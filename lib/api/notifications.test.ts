import { createHmac } from 'node:crypto'
import { once } from 'node:events'
import { createServer } from 'node:http'
import { text } from 'node:stream/consumers'
import { SMTPServer } from 'smtp-server'
import { afterAll, beforeAll, expect, test, vi } from 'vitest'
import { company } from '@/lib/testing/company'
import { onEachDatabase } from '@/lib/testing/on-each-database'

const eventually = (check) => vi.waitFor(check, { timeout: 40_000, interval: 100 })

onEachDatabase((database) => {
  const mails = []
  const calls = []
  const statuses = new Map()
  const smtp = new SMTPServer({
    disabledCommands: ['STARTTLS', 'AUTH'],
    disableReverseLookup: true,
    async onData(stream, { envelope }, done) {
      mails.push({
        to: envelope.rcptTo.map(({ address }) => address).join(),
        text: (await text(stream)).replace(/=\r\n|\r\n(?= )/g, ''),
      })
      done()
    },
  })
  const receiver = createServer(async (request, response) => {
    calls.push({ path: request.url, headers: request.headers, body: await text(request) })
    response.writeHead(statuses.get(request.url) ?? 204, { location: '/elsewhere' }).end()
  })
  beforeAll(() => Promise.all([smtp, receiver].map((server) => once(server.listen(0, '127.0.0.1'), 'listening'))))
  afterAll(() => [smtp, receiver].forEach((server) => server.close()))

  const staff = company(() => ({
    database,
    env: { EVSEAL_SMTP_URL: `smtp://127.0.0.1:${smtp.server.address().port}`, EVSEAL_MAIL_FROM: 'evseal@example.com' },
  }))
  const addWebhook = (name, settings = {}) =>
    staff.admin('POST /webhooks', { name, url: `http://127.0.0.1:${receiver.address().port}/${name}`, ...settings })
  const callsTo = (name) => calls.filter(({ path }) => path === `/${name}`)
  const textsOf = async (person) =>
    (await person('GET /notifications', {})).notifications.map((notification) => notification.text)

  test('a proposal reaches its approvers, and its publication the consumers, in the portal, by mail and by webhook', async () => {
    const { secret } = await addWebhook('all')
    await addWebhook('chat', { format: 'slack', getsAll: false })
    await staff.admin('PATCH /teams/:name', {
      name: 'billing',
      notify: { email: 'billing-team@example.com', webhook: 'chat' },
    })
    const { withOptional } = await staff.importOrders()
    const title = 'Coupons <!channel> & more'
    const { id } = await staff.author('POST /proposals', { title, edits: [{ resource: withOptional('coupon') }] })
    await staff.publish(await staff.approve(id, staff.approver))

    expect(await textsOf(staff.approver)).toEqual([
      `author published "${title}".`,
      `author asks for a review of "${title}".`,
    ])
    expect(await textsOf(staff.billing)).toEqual([`author published "${title}".`])
    expect(await textsOf(staff.security)).toEqual([])
    await eventually(() => expect([mails.length, callsTo('all').length, callsTo('chat').length]).toEqual([7, 4, 2]))
    expect(mails.find(({ to }) => to === 'billing-team@example.com').text).toContain(
      `${staff.instance.url}/proposals/${id}`,
    )

    const { headers, body } = callsTo('all').find((call) => call.body.includes('proposal.published'))
    const signed = createHmac('sha256', Buffer.from(secret.slice('whsec_'.length), 'base64')).update(
      `${headers['webhook-id']}.${headers['webhook-timestamp']}.${body}`,
    )
    expect(headers).toMatchObject({
      'webhook-signature': `v1,${signed.digest('base64')}`,
      'content-type': 'application/cloudevents+json',
    })
    expect(JSON.parse(body)).toMatchObject({
      specversion: '1.0',
      type: 'evseal.proposal.published',
      source: staff.instance.url,
      data: { proposal: { id, title } },
    })
    expect(
      callsTo('chat')
        .map((call) => JSON.parse(call.body).text)
        .join(),
    ).toContain('Coupons &lt;!channel&gt; &amp; more')
    expect(JSON.stringify(await staff.admin('GET /webhooks', {}))).not.toMatch(/whsec_|\/all/)
  })

  test('a failing delivery is shown, follows no redirect, survives a crash, and is retried under the same id', async () => {
    statuses.set('/flaky', 307)
    await addWebhook('flaky')
    const delivery = async () =>
      (await staff.admin('GET /deliveries', {})).deliveries.find(({ recipient }) => recipient === 'flaky')
    await eventually(async () =>
      expect(await delivery()).toMatchObject({
        state: 'pending',
        attempts: 2,
        lastError: expect.stringContaining('answered 307'),
      }),
    )

    await staff.instance.stop('SIGKILL')
    statuses.delete('/flaky')
    await staff.instance.launch()
    await eventually(async () => expect((await delivery()).state).toBe('sent'))
    expect(new Set(callsTo('flaky').map(({ headers }) => headers['webhook-id'])).size).toBe(1)
    expect(callsTo('elsewhere')).toEqual([])
  })

  test('a proposal that waits brings a reminder, and then lets the fallback team sign', async () => {
    await staff.setPolicy({ remindAfter: '1ms', escalateAfter: '4s', fallbackTeam: 'billing' })
    const { withOptional } = await staff.importOrders()
    const id = await staff.propose(staff.author, withOptional('coupon'))
    await expect(staff.approve(id, staff.billing)).rejects.toMatchObject({ status: 403 })

    await eventually(async () =>
      expect(await textsOf(staff.billing)).toContain('"A change" is past its deadline, so billing may now sign it.'),
    )
    expect((await textsOf(staff.colleague)).filter((said) => said.includes('still waits'))).toHaveLength(1)
    await staff.publish(await staff.approve(id, staff.billing))
  })
})
