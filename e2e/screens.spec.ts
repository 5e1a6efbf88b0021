import { asFiles } from '@/lib/testing/orders'
import { editorText, verdictOf } from './editor-driver'
import { accessibilityFaults, expect, open, test } from './fixtures'

const SCREENS = [
  '/',
  '/events',
  '/events/com.example.shop.order.placed',
  '/schemas/com.example.shop.billing.PaymentAuthorised?version=1',
  '/events/com.example.shop.order.placed?tab=code&side=produce',
  '/schemas/com.example.shop.billing.PaymentAuthorised?tab=versions&from=1',
  '/search',
  '/search?q=tag:pii',
  '/map',
  '/map?open=all&trace=tag:pii',
  '/domains/ordering',
  '/services/fraud-scoring',
  '/channels/shop.stock.levels',
  '/services/search-indexer?tab=findings',
  '/policies',
  '/proposals',
  '/proposals/5',
  '/proposals/6',
  '/proposals/7?tab=diff',
  '/health',
  '/audit',
  '/rules',
  '/import',
  '/import/registry',
  '/registry-configs',
  '/services/fraud-scoring?tab=config',
  '/settings/brokers',
  '/settings/registries',
  '/settings/tokens',
  '/settings/users',
  '/settings/webhooks',
]

for (const [colorScheme, width] of [
  ['light', 1440],
  ['dark', 390],
] as const) {
  test(`each screen meets WCAG AA and fits, in ${colorScheme} at ${width} pixels`, async ({ as }) => {
    test.slow()
    const page = await as('admin')
    await page.emulateMedia({ colorScheme })
    await page.setViewportSize({ width, height: 900 })
    for (const path of SCREENS) {
      await open(page, path)
      await expect(page.getByRole('status', { name: /^(Loading|Checking)/ })).toHaveCount(0)
      expect.soft(await accessibilityFaults(page), path).toEqual([])
      expect.soft(await page.evaluate(() => document.documentElement.scrollWidth), path).toBeLessThanOrEqual(width)
    }
  })
}

test('any name has a page that a link and a reload both reach, and stays text there', async ({ demo, as }) => {
  const names = ['a/b c.d', '100% 注文?#', '%2F', '<script>alert(1)</script>', '__proto__']
  const files = asFiles(
    names.map((name) => ({
      kind: 'Domain',
      name,
      description: '[x](javascript:alert(1)) ![](http://images.example/x)',
    })),
  )
  await demo.withToken(demo.tokens.admin)('POST /imports', {
    files: files.map(({ text }, index) => ({ path: `${index}.yaml`, text })),
  })
  const page = await as('viewer')
  for (const name of names) {
    await open(page, '/domains')
    await page.getByText(name, { exact: true }).click()
    await expect(page.getByRole('heading', { level: 1 })).toHaveText(name)
    await page.reload()
    await expect(page.getByRole('heading', { level: 1 })).toHaveText(name)
    await expect(page.locator('a[href^="javascript"], main img')).toHaveCount(0)
  }
  expect((await page.goto('/events/no.such.event')).status()).toBe(404)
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
})

test('a dropped file that is broken is named with its line, and the others still load', async ({ as }) => {
  const page = await as('admin')
  await open(page, '/import')
  const dataTransfer = await page.evaluateHandle(() => {
    const dropped = new DataTransfer()
    dropped.items.add(new File(['kind: Team\nname: dropped\n'], 'team.yaml'))
    dropped.items.add(new File(['{\n  "messagegroups": {,}\n}'], 'broken.xreg.json'))
    return dropped
  })
  await page.getByRole('group', { name: 'Drop zone' }).dispatchEvent('drop', { dataTransfer })
  await expect(page.getByText(/^broken\.xreg\.json:2:/)).toBeVisible()
  await page.getByRole('button', { name: 'Import 1 resource' }).click()
  await expect(page.getByText('Imported 1 resource.')).toBeVisible()
})

test('a subject is registered where its page says, opens laid out, and keeps a page once it is deleted', async ({
  demo,
  as,
}) => {
  const page = await as('author')
  await open(page, '/schemas/shop.orders.placed-value')
  await page.getByRole('link', { name: 'Connect a serializer' }).click()
  const settings = await page.getByRole('region', { name: 'Settings: In a serializer' }).innerText()
  const subject = `${/^schema\.registry\.url=(.*)/.exec(settings)[1]}/subjects/dev.wrapping-value`
  const headers = { authorization: `Basic ${btoa(`me:${demo.tokens.author}`)}`, 'content-type': 'application/json' }
  const record = { type: 'record', name: 'Wrapping', fields: [{ name: 'paper', type: 'string' }] }
  await fetch(`${subject}/versions`, {
    method: 'POST',
    headers,
    body: JSON.stringify({ schema: JSON.stringify(record) }),
  })

  await open(page, '/schemas/dev.wrapping-value/edit')
  expect(await editorText(page)).toBe(JSON.stringify(record, null, 2))
  await expect(verdictOf(page).and(page.locator('[data-busy=false]'))).toContainText('No changes yet')

  await fetch(subject, { method: 'DELETE', headers })
  await open(page, '/schemas/dev.wrapping-value')
  await expect(page.getByText('This was removed from the catalog.')).toBeVisible()
  await expect(page.getByRole('main').getByRole('listitem')).toHaveText([/Removed/, /Version 1.*Receipt/])
})

test('on a narrow screen, the current tab and the buttons of a row are in sight', async ({ as }) => {
  const page = await as('admin')
  await page.setViewportSize({ width: 390, height: 900 })
  await open(page, '/settings/tokens')
  await expect(page.getByRole('link', { name: 'Tokens' })).toBeInViewport({ ratio: 0.9 })
  await expect(page.getByRole('button', { name: 'Revoke' }).first()).toBeInViewport({ ratio: 0.9 })
})
