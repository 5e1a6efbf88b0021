import { asFiles } from '@/lib/testing/orders'
import { editorText, verdictOf } from './editor-driver'
import { expect, open, test } from './fixtures'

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

test('a registry config for many subjects is headed by what it applies to', async ({ as, demo }) => {
  const edits = [':.:', ':.eu:'].map((name) => ({
    resource: { kind: 'RegistryConfig' as const, name, normalize: true },
  }))
  const { id } = await demo.withToken(demo.tokens.author)('POST /proposals', { title: 'Normalise', edits })
  const page = await as('viewer')
  await open(page, `/proposals/${id}`)
  await expect(page.getByRole('heading', { level: 3 })).toHaveText(['All subjects', 'All subjects in the context .eu'])
  await expect(page.getByRole('main')).not.toContainText(':.')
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
