import { asFiles, orders } from '@/lib/testing/orders'
import { accessibilityFaults, expect, open, test } from './fixtures'

const PLACED = 'com.example.shop.order.placed'

test('the search dialog leads to every event that carries a field, and on to that field', async ({ as }) => {
  const page = await as('viewer')
  await open(page, '/')
  await page.keyboard.press('Control+k')
  await page.getByRole('combobox', { name: 'Search' }).fill('field:customerEmail')
  await page.getByRole('option', { name: /^See all/ }).click()
  await page
    .getByRole('navigation', { name: 'Kinds' })
    .getByRole('link', { name: /^Events/ })
    .click()
  await expect(page).toHaveURL('/search?q=field%3AcustomerEmail&kind=Event')
  const hit = page.getByRole('listitem').filter({ hasText: PLACED })
  await expect(hit).toContainText(/customer\.email\s*string\s*pii/)
  await hit.getByRole('link', { name: 'customer.email' }).click()
  await expect(page.locator('[data-target]')).toContainText('email')

  await open(page, '/search')
  await page.getByLabel('Query').fill('field:cupon_code')
  await page.getByRole('link', { name: 'field:coupon_code' }).click()
  await expect(page.getByLabel('Query')).toHaveValue('field:coupon_code')
  await expect(page.getByRole('link', { name: PLACED })).toBeVisible()
})

test('a list is filtered by tag and by health', async ({ as }) => {
  const page = await as('viewer')
  const rows = page.getByRole('main').getByRole('listitem')
  await open(page, '/events')
  await page.getByLabel('tag').selectOption('pii')
  await expect(rows.filter({ hasNotText: 'pii' })).toHaveCount(0)
  await expect(rows.filter({ hasText: PLACED })).toHaveCount(1)

  await open(page, '/services')
  await page.getByLabel('health').selectOption('baseline')
  await expect(rows.filter({ hasText: 'fraud-scoring' })).toHaveCount(0)
  await expect(rows.filter({ hasText: 'search-indexer' })).toHaveCount(1)
  await page.getByLabel('health').selectOption('clean')
  await expect(page).toHaveURL('/services?health=clean')
  await expect(rows.filter({ hasText: 'search-indexer' })).toHaveCount(0)
})

test('any two versions are compared, and snippets follow the chosen service', async ({ as }) => {
  const page = await as('viewer')
  await open(page, '/events/com.example.shop.payment.authorised')
  await page.getByRole('link', { name: 'Compare' }).click()
  const changes = page.getByRole('list', { name: 'Field changes' }).getByRole('listitem')
  await expect(changes).toHaveCount(1)
  await page.getByLabel('From version').selectOption('1')
  await expect(page).toHaveURL(/from=1&to=3/)
  await page.reload()
  await expect(changes).toHaveText([/card_last_four/, /challenged/])
  await expect(page.getByRole('region', { name: 'Text' })).toContainText('"name": "challenged"')

  await open(page, `/events/${PLACED}?tab=code`)
  await page.getByLabel('Whose settings').selectOption('fraud-scoring')
  await expect(page).toHaveURL(/service=fraud-scoring/)
  await page.getByRole('link', { name: 'Python' }).click()
  await expect(page.getByRole('region', { name: 'Python snippet' })).toContainText('"group.id": "fraud-scoring"')
  await page.getByRole('link', { name: 'Produce', exact: true }).click()
  await expect(page.getByRole('region', { name: 'Python snippet' })).toContainText('key="SO-104233"')
})

test('an event shows its docs and examples, and its follower sees its changes at home', async ({ demo, as }) => {
  const { event, schema } = orders('dev.followed.')
  const description = 'An order.\n\n| State | Means |\n|---|---|\n| open | <b>Unpaid</b> |'
  const examples = ['Small', 'Large'].map((name) => ({ name, data: { order_id: name } }))
  const documented = { ...event, description, examples }
  const admin = demo.withToken(demo.tokens.admin)
  await admin('POST /imports', { files: asFiles([schema, documented]) })

  const page = await as('viewer')
  await open(page, `/events/${event.name}`)
  await expect(page.getByRole('cell', { name: '<b>Unpaid</b>' })).toBeVisible()
  await expect(page.getByRole('heading', { name: /^Example:/ })).toHaveText(['Example: Small', 'Example: Large'])
  await page.getByRole('button', { name: 'Follow', exact: true }).click()
  await expect(page.getByRole('button', { name: 'Following' })).toBeVisible()

  const edits = [{ resource: { ...documented, lifecycle: 'deprecated' as const } }]
  const { id } = await admin('POST /proposals', { title: 'Deprecate the order', edits })
  await admin('POST /proposals/:id/publish', { id })
  await open(page, '/')
  await expect(page.getByRole('region', { name: 'Changes to what I follow' })).toContainText('Deprecate the order')
})

test('the map opens a domain, and lights up where a tagged field goes', async ({ as }) => {
  const page = await as('viewer')
  const place = (name) => page.locator('.react-flow').getByTitle(name, { exact: true })
  await open(page, '/map')
  await place('billing').click()
  await expect(page).toHaveURL('/map?focus=Domain%2Fbilling')
  await expect(place('fraud-scoring')).toBeVisible()
  await page.getByText('The map as a list').press('Enter')
  await expect(page.getByRole('row', { name: /^fraud-scoring/ })).toContainText('ordering (across a boundary)')
  expect(await accessibilityFaults(page)).toEqual([])

  await open(page, `/events/${PLACED}`)
  await page.getByTitle('See where customer.email goes').click()
  await expect(place('feature-store')).toHaveClass(/bg-accent-soft/)
  await expect(place('lakehouse')).not.toHaveClass(/bg-accent-soft/)
  const reached = page.getByRole('region', { name: 'Places reached' })
  await expect(reached.getByRole('row', { name: /shop\.orders\.placed\.dlq/ })).toContainText('kept 14d')
  await page.getByLabel('Trace a tagged field').selectOption('field:customer.id')
  await expect(page).toHaveURL(/focus=Event.*trace=field%3Acustomer\.id/)
  await expect(place('feature-store')).not.toHaveClass(/bg-accent-soft/)
})

test('filters live in the address, and the theme survives a reload', async ({ as }) => {
  const page = await as('viewer')
  await open(page, '/events')
  await page.getByLabel('Filter by name').fill('refund')
  await page.getByLabel('owner').selectOption('payments')
  await expect(page).toHaveURL(/q=refund&owner=payments/)
  await page.getByRole('button', { name: /Demo viewer/ }).click()
  await page.getByRole('menuitemradio', { name: 'Dark' }).click()
  await page.reload()
  await expect(page.getByRole('main').getByRole('listitem')).toHaveText([/refund\.paid/, /refund\.requested/])
  await expect(page.locator('html')).toHaveCSS('color-scheme', 'dark')

  await page.getByLabel('owner').selectOption('checkout')
  await page.getByRole('link', { name: 'Clear filters' }).click()
  await expect(page.getByLabel('Filter by name')).toHaveValue('')
  await expect(page.getByLabel('owner')).toHaveValue('')
})

test('copying works over plain HTTP, where a page has no clipboard API', async ({ as }) => {
  const page = await as('viewer')
  await page.addInitScript(() => delete Navigator.prototype.clipboard)
  await open(page, '/services/order-service?tab=yaml')
  await page.getByRole('button', { name: 'Copy' }).click()
  await expect(page.getByRole('button', { name: 'Copied' })).toBeVisible()
  await open(page, '/search')
  await page.getByRole('searchbox').press('ControlOrMeta+v')
  await expect(page.getByRole('searchbox')).toHaveValue(/^kind: Service/)
})
