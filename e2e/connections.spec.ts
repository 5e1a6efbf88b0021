import { QuirkyRegistry, record } from '@/lib/interchange/registry/testing/quirky-registry'
import { Instance } from '@/lib/testing/instance'
import { accessibilityFaults, expect, open, test } from './fixtures'

const production = new QuirkyRegistry({ requires: { authorization: `Basic ${btoa('key:secret')}` } })
const staging = new QuirkyRegistry()
let instance: Instance

test.beforeAll(async () => {
  ;[instance] = await Promise.all([Instance.withAdmin(), production.start(), staging.start()])
})
test.afterAll(async () => {
  for (const server of [instance, production, staging]) await server.stop()
})

test('a registry is imported, connected as production, and sent what is approved', async ({ visit }) => {
  const { admin } = instance
  const name = ':.imported:orders-value'
  await admin('POST /imports', { files: [{ path: 'own.avsc', text: '"string"' }], owner: 'checkout' })
  const approver = await instance.addPerson('approver', ['approver'], ['checkout'])
  production.add('orders-value', record('shop.Order', 'id'))
  const page = await visit(instance, admin.cookie)

  await test.step('a wrong password and clashing ids each have a way out', async () => {
    await open(page, '/import/registry')
    await page.getByLabel('Address').fill(production.url)
    await page.getByLabel('Sign in with').selectOption('password')
    await page.getByLabel('User or key').fill('key')
    await page.getByLabel('Password or secret').fill('wrong')
    await page.getByRole('button', { name: 'Import registry' }).click()
    await expect(page.getByText('answered 401')).toBeVisible()
    await page.getByLabel('Password or secret').fill('secret')
    await page.getByRole('button', { name: 'Import registry' }).click()
    await page.getByRole('button', { name: 'Import into .imported' }).click()
    await expect(page.getByText('Imported 1 version.')).toBeVisible()
  })

  await test.step('the stages are connected', async () => {
    await open(page, '/settings/registries')
    await page.getByRole('button', { name: 'Edit' }).click()
    await page.getByRole('combobox', { name: 'Stage' }).selectOption('Production')
    await page.getByRole('button', { name: 'Save' }).click()
    await page.getByRole('button', { name: 'Connect a registry' }).click()
    await page.getByLabel('Address').fill(staging.url)
    await page.getByRole('combobox', { name: 'Stage' }).selectOption('Staging')
    await page.getByLabel('Stands for context').fill('.imported')
    expect(await accessibilityFaults(page)).toEqual([])
    await page.getByRole('button', { name: 'Connect', exact: true }).click()
    await expect(page.getByRole('cell', { name: 'just now' })).toHaveCount(2)
  })

  const { resource } = await admin('GET /resources/:kind/:name', { kind: 'Schema', name })
  const edits = [{ resource: { ...resource, text: JSON.stringify(record('shop.Order', 'id', 'note')) } }]
  const { id } = await admin('POST /proposals', { title: 'Add a note', edits })
  const registries = page.getByRole('region', { name: 'Registries' })

  await test.step('the proposal does not wait for the verdict, and is tried on staging', async () => {
    let answer = () => {}
    const slow = new Promise<undefined>((resolve) => (answer = () => resolve(undefined)))
    production.intercept = () => slow
    production.objection = () => 'Notes are not allowed.'
    await open(page, `/proposals/${id}`)
    await expect(registries).toContainText('Asking…')
    answer()
    await expect(registries).toContainText('Notes are not allowed.')
    production.objection = undefined
    await registries.getByRole('button', { name: 'Ask again' }).click()
    await expect(registries).toContainText('Would accept it')
    await registries.getByRole('button', { name: 'Try it there' }).click()
    await expect(registries).toContainText('version 1, id 1')
    expect(await accessibilityFaults(page)).toEqual([])
  })

  await test.step('it is deployed once it is published', async () => {
    await approver('POST /proposals/:id/votes', { id, verdict: 'approve' })
    await open(page, `/proposals/${id}`)
    await page.getByRole('button', { name: 'Publish' }).click()
    await expect(registries).toContainText('Deployed')
    await open(page, `/schemas/${encodeURIComponent(name)}`)
    await expect(page.getByRole('row', { name: /^Staging.* Up to date Version 2 1 1 / })).toBeVisible()
    await expect(page.getByRole('row', { name: /^Production.* Deployed Version 2 2 2 / })).toBeVisible()
  })

  await test.step('a version that went around review shows in Health', async () => {
    production.add('orders-value', record('shop.Order', 'sneaked'))
    await admin('POST /connections/:name/compare', { name: '127.0.0.1' })
    await expect(async () => {
      await open(page, '/health')
      expect(await page.locator('#registries').innerText()).toMatch(/its version 3, id 3\s+No receipt/)
    }).toPass()
    expect(await accessibilityFaults(page)).toEqual([])
  })
})
