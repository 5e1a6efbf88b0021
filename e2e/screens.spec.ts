import { asFiles } from '@/lib/testing/orders'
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
  '/settings/registries',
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
