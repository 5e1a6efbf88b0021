import type { Page } from '@playwright/test'
import { addAvroField, editorText, focusEditor, replaceText, select, typeOver, verdictOf } from './editor-driver'
import { accessibilityFaults, expect, test } from './fixtures'

const ORDER = '/schemas/shop.orders.placed-value/edit'
const REQUIRED = { name: 'gift_note', type: 'string' }
const optional = (name: string) => ({ name, type: 'string', default: '' })

const button = (page: Page, name: string | RegExp) => page.getByRole('button', { name })
const section = (page: Page, name: string) => page.getByRole('group', { name })

/** Waits for the verdict, and for the server to have had its say. */
async function expectVerdict(page: Page, title: string) {
  await expect(verdictOf(page).and(page.locator('[data-busy=false]')).getByText(title, { exact: true })).toBeVisible()
}

async function createProposal(page: Page) {
  await button(page, 'Create proposal').click()
  await page.waitForURL(/\/proposals\/\d+$/)
  return Number(page.url().split('/').at(-1))
}

test('Avro: a break is marked, proved and fixed from the keyboard, and the fix can be undone', async ({ as }) => {
  const page = await as('author')
  await page.goto(ORDER)
  await expectVerdict(page, 'No changes yet')
  await addAvroField(page, REQUIRED)
  await expectVerdict(page, 'Breaking change')
  await expect(page.locator('.squiggly-error').first()).toBeVisible()
  await expect(section(page, 'Findings').getByText(/"gift_note" has no default/)).toHaveCount(1)
  await expect(section(page, 'Findings')).toContainText('fraud-scoring (payments) → feature-store')
  await expect(section(page, 'Earlier versions')).toContainText('Deploy producers first')
  await expect(section(page, 'Who has to sign')).toContainText('Approval from checkout')
  expect(await accessibilityFaults(page)).toEqual([])
  await page.emulateMedia({ colorScheme: 'dark' })
  await expect(page.locator('.monaco-editor.vs-dark').first()).toBeVisible()
  expect(await accessibilityFaults(page)).toEqual([])

  await page.getByText('"gift_note"', { exact: true }).first().hover({ force: true })
  await expect(page.locator('.monaco-hover:visible')).toContainText('For example: {"order_id"')
  await page.keyboard.press('ControlOrMeta+.')
  await expect(page.locator('.context-view > .action-widget')).toContainText('Add the default ""')
  await page.keyboard.press('Enter')
  await expectVerdict(page, 'Compatible')
  await page.keyboard.press('ControlOrMeta+Z')
  await expectVerdict(page, 'Breaking change')

  await button(page, /Make it nullable/).click()
  await expectVerdict(page, 'Compatible')
  await page.keyboard.press('ControlOrMeta+Z')
  await expectVerdict(page, 'Breaking change')
  for (const key of ['Escape', 'Tab']) await page.keyboard.press(key)
  await expect(page.getByRole('tab', { name: 'Checks' })).toBeFocused()
})

for (const { format, name, old, typed, keyword, host } of [
  {
    format: 'Protobuf',
    name: 'shop.prices-value',
    old: 'string sku',
    typed: 'double sku',
    keyword: 'message',
    host: 'protobuf.dev',
  },
  {
    format: 'JSON Schema',
    name: 'com.example.shop.logistics.PickupRequested',
    old: '"integer"',
    typed: '"boolean"',
    keyword: '"required"',
    host: 'json-schema.org',
  },
  {
    format: 'JSON Structure',
    name: 'com.example.shop.logistics.ParcelScanned',
    old: '"double"',
    typed: '"boolean"',
    keyword: '"required"',
    host: 'structure',
  },
]) {
  test(`${format}: hover links to the specification, a break has a payload, and an error its line`, async ({ as }) => {
    const page = await as('author')
    await page.goto(`/schemas/${name}/edit`)
    await focusEditor(page)
    await page.locator('.modified .view-line').getByText(keyword, { exact: true }).first().hover()
    await expect(page.locator('.monaco-hover').getByRole('link', { name: `${format} specification` })).toHaveAttribute(
      'data-href',
      new RegExp(host),
    )

    await typeOver(page, old, typed)
    await expect(verdictOf(page)).toContainText(/Breaking change|Changes the meaning/)
    await expect(section(page, 'Findings').getByRole('figure').first()).toBeVisible()

    const line = (await editorText(page)).split(typed)[0].split('\n').length
    await typeOver(page, typed, '?')
    await expectVerdict(page, 'Invalid schema')
    await expect(button(page, `Go to line ${line}`)).toBeVisible()
  })
}

test('a payload is tried against both versions', async ({ as }) => {
  const page = await as('viewer')
  await page.goto(ORDER)
  await addAvroField(page, REQUIRED)
  await page.getByRole('tab', { name: 'Try a payload' }).click()
  const [published, draft] = ['Version 1', 'Your draft'].map((name) => page.getByRole('listitem', { name }))
  await published.getByRole('button', { name: 'Use its example' }).click()
  await expect(published).toContainText('Accepts it')
  await expect(draft).toContainText(/Rejects it.*gift_note/)
  await page.getByRole('textbox', { name: 'Payload' }).fill('{\n"order_id": }')
  await expect(page.getByText('This is not JSON, at line 2.')).toBeVisible()
  await expect(button(page, 'Open proposal')).toBeDisabled()
})

test('a draft survives a reload and a server that is away, and can be discarded', async ({ as }) => {
  const page = await as('author')
  await page.goto(ORDER)
  const published = await editorText(page)
  await addAvroField(page, optional('gift_note'))
  await page.route('**/api/v1/checks', (route) =>
    route.fulfill({ status: 429, json: { error: { message: 'Later.' } } }),
  )
  await page.reload()
  await expect(page.locator('.modified .view-line').getByText('gift_note')).toBeInViewport()
  await expectVerdict(page, 'Not checked')
  await page.unrouteAll()
  await button(page, 'Try again').click()
  await expectVerdict(page, 'Compatible')

  await button(page, 'Discard draft').click()
  await page.getByRole('dialog').getByRole('button', { name: 'Discard' }).click()
  await expectVerdict(page, 'No changes yet')
  expect(await editorText(page)).toBe(published)
})

test('YAML is completed and checked, and its name stays', async ({ as }) => {
  const page = await as('author')
  await page.goto('/channels/shop.prices/edit')
  const complete = async (typed: string, suggestion: string) => {
    await page.keyboard.type(typed)
    await expect(page.locator('.suggest-widget .focused')).toContainText(suggestion)
    await page.keyboard.press('Tab')
  }
  await typeOver(page, 'ordering: per-key', '')
  await complete('orderi', 'ordering')
  await complete('per', 'per-key')
  await typeOver(page, 'core-kafka', '')
  await complete('core-k', 'core-kafka')
  await expectVerdict(page, 'No changes yet')

  await typeOver(page, 'name: shop.prices', 'name: shop.costs')
  await expect(section(page, 'Findings')).toContainText('The name cannot be changed')
  await expect(button(page, 'Open proposal')).toBeDisabled()
  await typeOver(page, 'shop.costs', 'shop.prices')
  await typeOver(page, 'minInSync: 2', 'minInSync: 1')
  await expectVerdict(page, 'Valid, but blocked by the rules')
  await expect(section(page, 'Findings')).toContainText('topic/replication')
  await expect(page.locator('.squiggly-error').first()).toBeVisible()

  await button(page, 'Open proposal').click()
  await expect(page.getByLabel('Title')).toHaveValue('Change replication of shop.prices')
  await createProposal(page)
})

test('a new schema needs a free name, and may refer to another', async ({ as }) => {
  const page = await as('author')
  await page.goto('/new/schemas?format=protobuf')
  await typeOver(page, 'things.v1-value', 'shop.prices-value')
  await expect(section(page, 'Findings')).toContainText('shop.prices-value is in the catalog already.')
  await expect(button(page, 'Open proposal')).toBeDisabled()

  const settings = 'kind: Schema\nname: tips\nowner: checkout\nformat: protobuf\n'
  await replaceText(page, settings)
  await page.getByRole('tab', { name: 'Schema' }).click()
  await replaceText(
    page,
    'syntax = "proto3";\nimport "money.proto";\nmessage Tip { com.example.shop.products.Money amount = 1; }\n',
  )
  await expectVerdict(page, 'Invalid schema')
  await page.getByRole('tab', { name: 'Settings' }).click()
  await replaceText(page, `${settings}references: [{ name: money.proto, schema: com.example.shop.products.Money }]\n`)
  await expectVerdict(page, 'Passes every check')
  await button(page, 'Open proposal').click()
  const id = await createProposal(page)

  await page.goto(`/schemas/tips/edit?proposal=${id}`)
  await typeOver(page, '= 1;', '= 1; string note = 2;')
  await button(page, 'Save revision').click()
  await page.waitForURL(`/proposals/${id}`)
  await expect(page.getByRole('list', { name: 'Field changes' })).toContainText('note')
})

test('removing a tagged field leads to a plan, and to dropping the tag', async ({ as, demo }) => {
  const page = await as('author')
  await page.goto(ORDER)
  const { 0: email, index } = /,\s*\{ "name": "email".*\}/.exec(await editorText(page))!
  await select(page, index, index + email.length)
  await page.keyboard.press('Delete')
  await button(page, 'Drop the tag on "customer.email"').click()
  await expect.poll(() => editorText(page)).toMatch(/tags:\n {2}customer\.id: \[pii\]\n$/)
  await button(page, 'Add a migration plan').click()
  await expect.poll(() => editorText(page)).toContain('Stop using customer.email, also in feature-store.')
  await expect(section(page, 'Findings')).not.toContainText('evolution/migration-plan')
  await expect(section(page, 'Who has to sign')).toContainText('Security sign-off on "customer.email"')

  await button(page, 'Open proposal').click()
  const { files } = await demo.withToken(demo.tokens.author)('GET /proposals/:id/files', {
    id: await createProposal(page),
  })
  expect(files.map(({ key }) => key).sort()).toEqual([
    'MigrationPlan/change-shop.orders.placed-value',
    'Schema/shop.orders.placed-value',
  ])
})

test('a break moves to a new channel version, and a resource can be proposed for removal', async ({ as }) => {
  const page = await as('author')
  await page.goto(ORDER)
  await addAvroField(page, REQUIRED)
  await expectVerdict(page, 'Breaking change')
  await button(page, 'Move it to a new channel version').click()
  await expect(page.getByLabel('Title')).toHaveValue('Move to shop.orders.placed.v2')
  await createProposal(page)
  await expect(page.getByRole('heading', { name: /move-to-shop.orders.placed.v2/ })).toBeVisible()

  await page.goto(ORDER)
  await expectVerdict(page, 'No changes yet')
  await button(page, 'Propose removing it').click()
  await expect(page.getByRole('dialog')).toContainText('catalog/references')
  await createProposal(page)
  await expect(page.getByRole('heading', { name: /^Remove shop.orders.placed-value/ })).toBeVisible()
})

test('two people who revise one schema at once lose nothing', async ({ as }) => {
  const [first, second] = [await as('author'), await as('admin')]
  await first.goto(ORDER)
  await addAvroField(first, optional('one'))
  await button(first, 'Open proposal').click()
  const id = await createProposal(first)

  for (const page of [first, second]) await page.goto(`${ORDER}?proposal=${id}`)
  await addAvroField(first, optional('two'))
  await typeOver(second, 'a basket', 'an order')
  await button(second, 'Save revision').click()
  await second.waitForURL(`/proposals/${id}`)

  await button(first, 'Save revision').click()
  await button(first, 'Merge their change').click()
  await expect.poll(() => editorText(first)).toMatch(/confirmed an order.*"one".*"two"/s)
  await button(first, 'Save revision').click()
  await first.waitForURL(`/proposals/${id}`)
  await expect(first.getByRole('list', { name: 'Field changes' })).toContainText('two')
})

test('a draft does not overwrite what was published after it began', async ({ as, demo }) => {
  const api = demo.withToken(demo.tokens.author)
  const publish = async (description: string) => {
    const edits = [{ resource: { kind: 'Domain' as const, name: 'gifts', owner: 'checkout', description } }]
    const { id } = await api('POST /proposals', { title: 'Describe gifts', edits })
    await demo.withToken(demo.tokens.approver)('POST /proposals/:id/votes', { id, revision: 1, verdict: 'approve' })
    await api('POST /proposals/:id/publish', { id })
  }
  await publish('Cards.')
  const page = await as('author')
  await page.goto('/domains/gifts/edit')
  await typeOver(page, 'Cards.', 'Vouchers.')
  await publish('Wrapping.')

  await page.reload()
  await expect(page.getByText('Someone changed gifts in the catalog after you began.')).toBeVisible()
  await button(page, 'Open proposal').click()
  const { requirements } = await api('GET /proposals/:id', { id: await createProposal(page) })
  expect(requirements).toContainEqual(expect.objectContaining({ id: 'current', met: false }))
})

test('a checker that does not load passes nothing, and a check that never ends is superseded', async ({ as }) => {
  const page = await as('author')
  await page.route('**/check-worker.js', (route) => route.fulfill({ status: 404 }))
  await page.goto(ORDER)
  await expectVerdict(page, 'Not checked')

  const stall = `addEventListener('message', ({ data }) => { while (data.input.texts?.text.includes('stall')); });`
  await page.route('**/check-worker.js', async (route) => {
    const response = await route.fetch()
    await route.fulfill({ response, body: stall + (await response.text()) })
  })
  await button(page, 'Try again').click()
  await expectVerdict(page, 'No changes yet')
  await typeOver(page, 'coupon_code', 'stall')
  await expect(verdictOf(page)).toHaveAttribute('data-busy', 'true')
  await typeOver(page, 'stall', 'coupon_code')
  await addAvroField(page, REQUIRED)
  await expectVerdict(page, 'Breaking change')
})
