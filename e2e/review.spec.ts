import { asFiles, orders } from '@/lib/testing/orders'
import { expect, open, test } from './fixtures'

/** A copy of the orders catalog in the demo, and ways to propose and publish changes to it without a browser. */
async function arrange(demo, prefix) {
  const catalog = orders(`${prefix}.`)
  const [admin, author, approver] = ['admin', 'author', 'approver'].map((role) => demo.withToken(demo.tokens[role]))
  await admin('POST /imports', { files: asFiles(catalog.all) })
  const propose = async (...resources) =>
    (await author('POST /proposals', { title: prefix, edits: resources.map((resource) => ({ resource })) })).id
  const publish = async (...resources) => {
    const id = await propose(...resources)
    await approver('POST /proposals/:id/votes', { id, verdict: 'approve' })
    await author('POST /proposals/:id/publish', { id })
  }
  return { ...catalog, author, propose, publish }
}

const button = (page, name) => page.getByRole('button', { name, exact: true })
const checklist = (page) => page.getByRole('list', { name: 'Checklist' })

test('a reviewer comments on a line, asks for changes, and then sees only what changed', async ({ demo, as }) => {
  const { author, propose, event, withOptional } = await arrange(demo, 'threads')
  const id = await propose(withOptional('coupon'), { ...event, description: 'An order.' })
  const page = await as('approver')
  await open(page, `/proposals/${id}?tab=diff`)
  await page.getByText('"coupon"').hover()
  await page
    .getByText('"coupon"')
    .locator('../..')
    .getByRole('button', { name: /^Comment on line/ })
    .click()
  await page.getByLabel('Comment on this line').fill('Call it **voucher** <img src=x onerror=alert(1)>')
  await button(page, 'Start thread').click()
  await expect(page.getByRole('article')).toContainText('Call it voucher <img src=x onerror=alert(1)>')

  await page.getByLabel('Note with your review').fill('See the thread.')
  await open(page, `/proposals/${id}`)
  await expect(page.getByLabel('Note with your review')).toHaveValue('See the thread.')
  // The next person at this browser is not offered it.
  const mine = await page.context().cookies()
  await page.context().addCookies(await (await as('security')).context().cookies())
  await open(page, `/proposals/${id}`)
  await expect(page.getByLabel('Note with your review')).toHaveValue('')
  await page.context().addCookies(mine)
  await open(page, `/proposals/${id}`)
  await button(page, 'Request changes').click()
  await expect(checklist(page)).toContainText('Demo approver asked for changes.')

  await author('POST /proposals/:id/revisions', { id, revision: 1, edits: [{ resource: withOptional('voucher') }] })
  await button(page, 'Approve and publish').click()
  await expect(page.getByText('is now at revision 2, not 1')).toBeVisible()
  await button(page, 'Show revision 2').click()
  const thread = page.getByRole('article').first()
  await button(thread, 'Reply').click()
  await thread.getByLabel('Reply').fill('Thanks.')
  await button(thread, 'Send reply').click()
  await expect(thread).toContainText('Thanks.')
  await button(thread, 'Resolve').click()
  await expect(thread).toContainText('Resolved')

  await open(page, `/proposals/${id}?tab=diff&since=1`)
  await expect(page.getByText(/"(coupon|voucher)"/).and(page.locator('.group *'))).toHaveCount(2)
  await expect(page.getByText('An order.')).toHaveCount(0)
})

test('a protected field is signed by name, and a legal removal lists its copies', async ({ demo, as }) => {
  const { propose, without, plan } = await arrange(demo, 'erasure')
  const page = await as('security')
  await open(
    page,
    `/proposals/${await propose(without('email'), plan({ fields: ['email'], legal: { basis: 'Erasure.', deadline: '2099-01-01' } }))}`,
  )
  await expect(page.getByRole('region', { name: 'Copies table' }).getByRole('link')).toHaveText([
    'erasure.orders.v1',
    'erasure.orders.v1.dlq',
  ])
  await expect(button(page, 'Approve and publish')).toHaveCount(0)
  await page.getByLabel(/I sign this off: The field "email"/).check()
  await button(page, 'Approve and publish').click()
  await expect(page.getByText('This is published.')).toBeVisible()
})

test('a conflict is shown and settled by a rebase, and the proposal can be withdrawn', async ({ demo, as }) => {
  const { propose, publish, channel } = await arrange(demo, 'rebase')
  const id = await propose({ ...channel, retention: '3d' })
  await publish({ ...channel, retention: '14d' })
  const page = await as('author')
  await open(page, `/proposals/${id}`)
  await button(page, 'Rebase').click()
  await expect(page.getByRole('dialog')).toContainText(/It was 7d.*3d.*14d/)
  await page.getByLabel(/Keep this proposal's/).check()
  await button(page, 'Finish the rebase').click()
  await expect(page.getByRole('list', { name: 'Setting changes' })).toHaveText(/retention.*14d.*3d/)

  await button(page, 'Withdraw').click()
  await button(page, 'Withdraw proposal').click()
  await expect(page.getByRole('region', { name: 'Activity' })).toContainText('Withdrawn')
})

test('one action moves a break to the next channel version, whose plan then tracks the consumers', async ({
  demo,
  as,
}) => {
  const { propose, withField } = await arrange(demo, 'forward')
  const path = `/proposals/${await propose(withField({ name: 'currency', type: 'string' }))}`
  const [author, approver] = [await as('author'), await as('approver')]
  await open(author, path)
  await expect(author.getByRole('region', { name: 'Findings' })).toContainText('forward.invoicing (billing) → invoices')
  await button(author, 'Move it to a new channel version').click()
  await expect(author.getByRole('region', { name: 'What changes' }).getByRole('heading', { level: 3 })).toHaveText([
    'forward.orders.v2',
    'forward.orders.v2.dlq',
    'forward.order.created.v2',
    'move-to-forward.orders.v2',
    'forward.orders.v2-value',
  ])

  await button(author, 'Ask for a waiver').click()
  await author.getByLabel('Reason').fill('There is no staging cluster yet.')
  await button(author, 'Add to this proposal').click()
  await expect(author.getByRole('region', { name: 'Findings' })).toContainText('Waived')
  await open(approver, path)
  await button(approver, 'Approve and publish').click()
  await expect(approver.getByText('This is published.')).toBeVisible()
  await open(approver, '/plans/move-to-forward.orders.v2')
  await expect(approver.getByRole('heading', { name: '0 of 1 consumers have moved' })).toBeVisible()
})

test('an emergency is asked for, confirmed, reviewed, and shown in the audit', async ({ demo, as }) => {
  const { propose, withOptional } = await arrange(demo, 'outage')
  const path = `/proposals/${await propose(withOptional('coupon'))}`
  const [admin, security, approver] = [await as('admin'), await as('security'), await as('approver')]
  await open(admin, path)
  await button(admin, 'Emergency').click()
  await admin.getByLabel('Why can it not wait?').fill('Checkout is down.')
  await button(admin, 'Ask a second person').click()
  await expect(admin.getByText('a second person has to confirm')).toBeVisible()
  await open(security, path)
  await button(security, 'Confirm and publish').click()
  await expect(checklist(security)).toContainText('Passed over in an emergency.')

  await open(approver, '/')
  await approver
    .getByRole('region', { name: 'Waiting for me' })
    .getByRole('link', { name: /Emergency to review/ })
    .click()
  await button(approver, 'Review it').click()
  await approver.getByLabel('What did you find?').fill('It was needed.')
  await button(approver, 'Close the review').click()
  await expect(approver.getByText('Demo approver has reviewed it.')).toBeVisible()

  await open(approver, '/audit')
  await approver.getByLabel('Subject').fill('outage.orders.v1-value')
  await expect(approver.getByRole('row')).toHaveText([
    /Entry/,
    /v2emergency by Demo admin and Demo security approver/,
    /v1imported/,
  ])
})
