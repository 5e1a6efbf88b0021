import { once } from 'node:events'
import { readFileSync } from 'node:fs'
import { createServer } from 'node:http'
import type { Page } from '@playwright/test'
import { accessibilityFaults, expect, open, test } from './fixtures'

const described = (type, description, more = {}) => ({ type, description, ...more })
const properties = {
  gaugeId: described('string', "The number in the water authority's register."),
  level: described('number', 'Height above the zero mark of the staff.', { 'x-unit': 'cm' }),
}
const schema = {
  properties: { readings: { type: 'array', description: 'One reading of a river gauge.', items: { properties } } },
}
const paths = {
  '/levels': {
    get: { summary: 'The latest readings.', responses: { 200: { content: { 'application/json': { schema } } } } },
  },
  '/archive': { get: {} },
  '/archive/{year}': { get: {} },
  '/login': { post: {} },
}
const ANSWERS = {
  '/openapi.json': { openapi: '3.0.3', paths },
  '/levels': {
    readings: [
      { gaugeId: 'a1', level: 1.5 },
      { gaugeId: 'a2', level: null },
    ],
  },
}

const press = (page: Page, name: string) => page.getByRole('button', { name, exact: true }).last().click()
const rows = (page: Page) => page.getByRole('listbox', { name: 'Rows' })

test('an upstream is listed, probed, decided, modelled, approved and exported', async ({ as, demo }) => {
  const upstream = createServer(({ url }, response) => response.end(JSON.stringify(ANSWERS[url]))).listen(
    0,
    '127.0.0.1',
  )
  await once(upstream.unref(), 'listening')
  const host = `127.0.0.1:${upstream.address().port}`

  const page = await as('author')
  await open(page, '/sources')
  await press(page, 'New source')
  await page.getByLabel('Name', { exact: true }).fill('gauges')
  await press(page, 'Continue')
  await press(page, 'Seed the hit list')
  await page.getByLabel("Upstream's index").fill(`http://${host}/openapi.json`)
  await press(page, 'Seed')
  await expect(page.getByRole('dialog').getByRole('alert')).toContainText('is not allowed for gauges')

  const admin = await as('admin')
  await open(admin, '/sources/gauges/hit-list')
  await press(admin, 'Allowed hosts')
  await admin.getByRole('textbox', { name: 'Hosts' }).fill(host)
  await press(admin, 'Save')
  await expect(admin.getByRole('dialog')).toBeHidden()
  await press(page, 'Seed')
  await expect(rows(page).getByRole('option')).toHaveCount(4)
  await page.getByLabel('Owner').selectOption('checkout')

  await rows(page).focus()
  for (const key of ['k', 'x', 'ArrowDown', 'x', 'd']) await page.keyboard.press(key)
  await expect(page.getByRole('radio')).toHaveCount(3)
  await page.getByLabel('Credentials that are not freely available').check()
  await page.getByLabel('What does access take?').fill('=A paid contract.')
  await page.keyboard.press('Enter')
  await expect(rows(page)).toBeFocused()
  await expect(page.getByRole('list', { name: 'Coverage' })).toContainText('3 of 3 channels decided')

  await page.keyboard.press('Home')
  await press(page, 'Probe')
  await page.keyboard.press('Enter')
  await expect(page.getByRole('region', { name: 'The latest sample' })).toContainText('"a2"')
  await page.getByLabel('One event for each').selectOption('readings')
  await page.getByRole('textbox', { name: 'level' }).fill('Null while the gauge is frozen.')
  await press(page, 'Draft event')
  await page.getByRole('combobox', { name: 'Key' }).selectOption('gauge_id')
  await expect(page.getByRole('region', { name: 'The drafted schema' })).toContainText('"upstream": "gaugeId"')
  await press(page, 'Add event')
  await expect(page.getByText('2 of 2 sampled fields modelled.')).toBeVisible()
  await press(page, 'Add channel')
  await page.getByLabel('Why so many?').fill('A few hundred gauges.')
  await press(page, 'Add channel')
  await expect(page.getByRole('dialog')).toBeHidden()

  await page.reload()
  await expect(page.getByText('Modelled by gauges.levels.')).toBeVisible()
  expect(await accessibilityFaults(page)).toEqual([])
  const [download] = await Promise.all([page.waitForEvent('download'), press(page, 'CSV')])
  expect(readFileSync(await download.path(), 'utf8')).toContain(`"'=A paid contract."`)

  await press(page, 'Open proposal')
  await press(page, 'Create proposal')
  await expect(page.getByText(/^Kept, as gauges.levels/)).toBeVisible()
  const id = page.url().split('/').at(-1)
  const approver = await as('approver')
  await open(approver, `/proposals/${id}`)
  await expect(approver.getByText('These serve no data: POST /login.')).toBeVisible()
  for (const command of ['approve', 'publish'])
    expect(await demo.evseal(demo.tokens.approver, [command, id])).toMatchObject({ code: 0 })

  await open(page, '/sources/gauges')
  await expect(page.getByRole('list', { name: 'Coverage' })).toContainText('1 of 1 kept channels modelled')
  const { files } = await demo.withToken(demo.tokens.author)('GET /export', { as: 'xregistry' })
  const [endpoint] = Object.values(JSON.parse(files.find(({ path }) => path === 'gauges.xreg.json').text).endpoints)
  expect(endpoint.protocoloptions.options.key).toBe('{gauge_id}')
})

test('of 5,000 rows only those in view are drawn, and a filter decides many at once', async ({ as }) => {
  const page = await as('author')
  await open(page, '/sources/large/hit-list')
  await press(page, 'Seed the hit list')
  await page.getByLabel("Upstream's index").fill('https://example.org/feeds')
  const csv = ['id;tag', ...Array.from({ length: 5000 }, (_, at) => `feed-${at};${at % 2 ? 'live' : 'archive'}`)].join(
    '\r\n',
  )
  await page
    .getByLabel('Choose a file')
    .setInputFiles({ name: 'feeds.csv', mimeType: 'text/csv', buffer: Buffer.from(csv) })
  await expect(page.getByText('Time limit and credential')).toBeHidden()
  await press(page, 'Seed')
  await rows(page).press('End')
  await expect(rows(page).getByText('feed-4999')).toBeInViewport()
  expect(await rows(page).getByRole('option').count()).toBeLessThan(40)

  await page.getByLabel('Filter by words').fill('live')
  await press(page, 'Select all')
  await press(page, 'Keep')
  await expect(page.getByRole('list', { name: 'Coverage' })).toContainText('2,500 of 5,000 channels decided')
})

test('a hit list from MQTT is proposed, with a late owner and after a slip of the finger', async ({ as }) => {
  const page = await as('author')
  const index = 'mqtt://broker.example.org/gauges/#'
  const samples = [{ origin: index, at: '2030-01-01T00:00:00Z', body: 21.5 }]
  // The API's tests listen to a real broker.
  await page.route('**/sources/flows/rows', (route) =>
    route.fulfill({ json: { index, rows: [{ id: 'gauges/{gauge_id}/flow', transport: 'mqtt', samples }] } }),
  )
  await open(page, '/sources/flows/hit-list')
  await press(page, 'Seed the hit list')
  await page.getByLabel("Upstream's index").fill(index)
  await press(page, 'Seed')
  await rows(page).press('k')
  await press(page, 'Draft event')
  await page.getByRole('combobox', { name: 'Key' }).selectOption('gauge_id')
  await press(page, 'Add event')
  await page.getByLabel('Owner').selectOption('payments')
  for (const key of ['u', 'k']) await rows(page).press(key)

  await press(page, 'Open proposal')
  const [request] = await Promise.all([page.waitForRequest('**/api/v1/proposals'), press(page, 'Create proposal')])
  expect(request.postDataJSON().edits.map(({ resource }) => resource.owner)).toEqual(Array(4).fill('payments'))
  await expect(page.getByText(/^Kept, as flows.flow/)).toBeVisible()
})
