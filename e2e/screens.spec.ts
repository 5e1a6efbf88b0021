import type { Route } from '@playwright/test'
import { accessibilityFaults, expect, open, sidewaysScrollers, test } from './fixtures'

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
  '/teams/payments',
  '/brokers/core-kafka',
  '/sources/road-weather/hit-list',
  '/guides/new-event',
  '/notifications',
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
  '/settings/teams',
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
      expect.soft(await sidewaysScrollers(page), path).toEqual([])
    }
  })
}

test('the keyboard keeps its place through a dialog, the search and a slow call', async ({ as }) => {
  const page = await as('admin')
  await open(page, '/settings/teams')
  const opener = page.getByRole('button', { name: 'New team' })
  await opener.focus()
  for (const key of ['Enter', 'Control+k']) {
    await page.keyboard.press(key)
    await expect(page.getByRole('dialog').locator('input').first()).toBeFocused()
    await page.keyboard.press('Escape')
    await expect(opener).toBeFocused()
  }

  const calls: Route[] = []
  await page.route('**/api/v1/teams', (route) => calls.push(route))
  await page.keyboard.press('Enter')
  await page.getByLabel('Name', { exact: true }).fill('checkout')
  const create = page.getByRole('button', { name: 'Create team' })
  await create.press('Enter')
  await expect(create).toBeDisabled()
  await page.keyboard.press('Enter')
  await expect.poll(() => calls.length).toBe(1)
  await calls[0].fulfill({ status: 409, json: { error: { message: 'It exists.' } } })
  await expect(page.getByRole('dialog').getByRole('alert')).toHaveText('It exists.')
  await expect(create).toBeFocused()
  expect(calls).toHaveLength(1)
})

test('on a narrow screen, the current tab and the buttons of a row are in sight', async ({ as }) => {
  const page = await as('admin')
  await page.setViewportSize({ width: 390, height: 900 })
  await open(page, '/settings/tokens')
  await expect(page.getByRole('link', { name: 'Tokens' })).toBeInViewport({ ratio: 0.9 })
  await expect(page.getByRole('button', { name: 'Revoke' }).first()).toBeInViewport({ ratio: 0.9 })
})

test('on a phone the map is at full size, and a place leads inside', async ({ as }) => {
  const page = await as('viewer')
  await page.setViewportSize({ width: 390, height: 900 })
  await open(page, '/map')
  const place = (name: string) => page.getByRole('group', { name: 'Map' }).getByTitle(name, { exact: true })
  await place('billing').click()
  await expect(place('fraud-scoring')).toBeInViewport({ ratio: 1 })
  expect((await place('fraud-scoring').boundingBox()).height).toBeGreaterThan(40)
})
