import { readFileSync } from 'node:fs'
import type { Page } from '@playwright/test'
import { scratchFolder } from '@/lib/testing/command'
import { accessibilityFaults, expect, open, test } from './fixtures'

const DOCUMENT = `asyncapi: 3.0.0
info: { title: gift-cards }
channels:
  issued:
    address: gift-cards/issued
    description: "![A diagram](https://example.com/a.png) <img src='https://example.com/b.png'> <b>tag</b> **Strong**"
    messages:
      giftCardIssued: { $ref: '../common/messages.yaml#/issued' }
operations:
  issue: { action: send, channel: { $ref: '#/channels/issued' } }
`
const FILES = {
  'api/asyncapi.yaml': DOCUMENT,
  'common/messages.yaml': "issued: { name: giftCardIssued, payload: { $ref: 'card.yaml' } }\n",
  'common/card.yaml': 'type: object\nproperties:\n  code: { type: string }\n',
}

async function rendered(page: Page, path: string) {
  await open(page, `${path}?tab=asyncapi`)
  const document = page.locator('.aui-root')
  await expect(document.getByRole('button', { name: 'Collapse all' }).first()).toBeVisible()
  return document
}

test('the fields of a payload are on show in each format', async ({ as }) => {
  const page = await as('viewer')
  for (const [event, field] of [
    ['order.placed', 'total_cents'],
    ['price.changed', 'sku'],
    ['notification.sent', 'customer_id'],
    ['cold-room.measured', 'room_id'],
  ]) {
    const document = await rendered(page, `/events/com.example.shop.${event}`)
    await expect(document.getByText(field, { exact: true })).toBeVisible()
  }
})

test('a document is legible in light and dark, fits a phone, and downloads', async ({ as }) => {
  const page = await as('viewer')
  await page.setViewportSize({ width: 390, height: 800 })
  const document = await rendered(page, '/channels/shop.warehouse.devices')
  const folded = document.getByRole('button', { name: 'Expand all' })
  const unfold = (buttons: HTMLElement[]) => buttons.map((button) => button.click()).length
  await expect.poll(() => folded.evaluateAll(unfold)).toBe(0)
  await document.locator('.examples button').first().click()
  for (const colorScheme of ['light', 'dark'] as const) {
    await page.emulateMedia({ colorScheme })
    // Buttons fade to their new colours.
    await page.waitForFunction(() => window.document.getAnimations().every((one) => !(one instanceof CSSTransition)))
    expect(await accessibilityFaults(page)).toEqual([])
  }
  expect(await document.evaluate((root) => root.scrollWidth - root.clientWidth)).toBe(0)

  const [download] = await Promise.all([
    page.waitForEvent('download'),
    page.getByRole('link', { name: 'Download' }).click(),
  ])
  expect(readFileSync(await download.path(), 'utf8')).toContain('title: shop.warehouse.devices')
})

test('an imported document with no security is a preview, whose Markdown runs and fetches nothing', async ({
  as,
  demo,
}) => {
  const { code } = await demo.evseal(demo.tokens.admin, ['import', 'api/asyncapi.yaml'], scratchFolder(FILES))
  expect(code).toBe(0)
  const page = await as('viewer')
  const document = await rendered(page, '/services/gift-cards')
  await expect(page.getByText('Preview only')).toBeVisible()
  await expect(page.getByRole('link', { name: 'Download' })).toHaveCount(0)
  await expect(document.getByText('code', { exact: true })).toBeVisible()
  await expect(document.getByText(/A diagram <img .*<b>tag<\/b>/).locator('strong')).toHaveText('Strong')
  await expect(document.locator('img')).toHaveCount(0)
})
