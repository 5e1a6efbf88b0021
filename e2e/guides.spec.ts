import { accessibilityFaults, expect, open, test } from './fixtures'

const proposalPanel = (page) => page.getByRole('region', { name: 'The proposal' })

async function publishAsApprover(author, approver) {
  await author.getByRole('button', { name: 'Create proposal' }).click()
  await author.waitForURL('**/proposals/*')
  await open(approver, author.url())
  await approver.getByRole('button', { name: 'Approve and publish' }).click()
  await expect(approver.getByText('This is published.')).toBeVisible()
}

async function send(author, approver) {
  await expect(proposalPanel(author)).toContainText('It meets every rule.')
  expect(await accessibilityFaults(author)).toEqual([])
  await author.getByRole('button', { name: 'Open proposal' }).click()
  await publishAsApprover(author, approver)
}

test('an event is created, consumed, described and handed over without writing YAML', async ({ as }) => {
  test.slow()
  const [author, approver] = [await as('author'), await as('approver')]
  const event = '/events/com.example.gift.wrapped'

  await test.step('new event', async () => {
    await open(author, '/events')
    await author.getByRole('link', { name: 'New event' }).click()
    await author.getByLabel('Event type').fill('com.example.gift.wrapped')
    await author.getByLabel('Producer').fill('gift-desk')
    await author.getByRole('group', { name: 'Field 1' }).getByLabel('Name').fill('gift_id')
    await author.getByRole('button', { name: 'Add a field' }).click()
    await author.getByRole('group', { name: 'Field 2' }).getByLabel('Name').fill('recipient_email')
    await author.getByLabel('Broker').selectOption('core-kafka')
    await author.getByLabel('Why that many').fill('A few a minute.')
    await expect(proposalPanel(author)).toContainText('"recipient_email" looks like a field to tag pii')
    await author.reload()
    await author.getByRole('group', { name: 'Field 2' }).getByLabel('Tag').selectOption('pii')
    await expect(proposalPanel(author)).not.toContainText('looks like')
    await expect(proposalPanel(author).getByRole('list', { name: 'Changes' }).getByRole('listitem')).toHaveCount(5)
    await send(author, approver)
  })

  await test.step('consume this', async () => {
    await open(author, event)
    await author.getByRole('link', { name: 'Consume this' }).click()
    await author.getByRole('combobox', { name: 'Service' }).fill('gift-mailer')
    await author.getByLabel('Team').selectOption('customers')
    await author.getByLabel('gift_id').check()
    await author.getByLabel('Where it writes them').fill('outbox')
    await author.getByLabel('Replay runbook').fill('https://wiki.example.com/gifts')
    await expect(proposalPanel(author)).toContainText('consumer/idempotent-sink')
    await author.getByLabel('Writing an event twice does no harm').check()
    await send(author, approver)
  })

  await test.step('details, in place', async () => {
    await open(author, event)
    await author.getByRole('button', { name: 'Edit details' }).click()
    await author.getByLabel('What it is').fill('A present is **ready**.')
    await author.getByLabel('Tag gift_id compliance').check()
    await publishAsApprover(author, approver)
  })

  await test.step('in bulk', async () => {
    await open(author, '/events')
    await author.getByRole('link', { name: 'Assign in bulk' }).click()
    await author.getByRole('textbox', { name: 'Names' }).fill('*gift.wrapped*')
    await author.getByLabel('Owner').selectOption('fulfilment')
    await expect(proposalPanel(author).getByRole('list', { name: 'Changes' }).getByRole('listitem')).toHaveCount(4)
    await send(author, approver)
  })

  await open(author, event)
  await expect(author.getByText('A present is ready.')).toBeVisible()
  await expect(author.getByRole('rowheader', { name: /gift_id/ })).toContainText('compliance')
  for (const name of ['fulfilment', 'gift-desk', 'gift-mailer'])
    await expect(author.getByRole('complementary').getByRole('link', { name, exact: true })).toBeVisible()
})
