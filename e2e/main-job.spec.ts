// The main job from an empty instance: set up, import, find, edit, approve, and survive a crash.

import { readdirSync } from 'node:fs'
import { join } from 'node:path'
import type { Page } from '@playwright/test'
import { PROJECT } from '@/lib/testing/command'
import { corpusPath, hasCorpora, readCorpus } from '@/lib/testing/corpora'
import { Instance, PASSWORD } from '@/lib/testing/instance'
import { addAvroField } from './editor-driver'
import { expect, open, test } from './fixtures'

const CATALOGS = {
  'the sample shop': {
    isPresent: true,
    team: 'checkout',
    search: 'couponCode',
    event: 'com.example.shop.order.placed',
    measured: { field: 'total_cents', unit: 'cent', description: 'What the customer pays' },
    channel: 'shop.orders.placed',
    async import(page: Page) {
      await page.getByLabel('Choose a folder').setInputFiles(join(PROJECT, 'examples/shop'))
      await page.getByRole('button', { name: /^Import \d+ resources/ }).click()
      await expect(page.getByText(/^Imported \d+ resources/)).toBeVisible()
    },
  },
  'the real manifests': {
    isPresent: hasCorpora,
    team: 'feeds',
    search: 'stateMnwMhw',
    event: 'de.wsv.pegelonline.CurrentMeasurement',
    measured: { field: 'value', unit: 'cm', description: 'Water-level reading' },
    channel: 'pegelonline',
    async import(page: Page) {
      const manifests = readdirSync(corpusPath('xreg')).filter((name) => name.endsWith('.xreg.json'))
      await page.getByLabel('Choose files').setInputFiles(manifests.map((name) => corpusPath('xreg', name)))
      await expect(page.getByLabel('Owning team')).toHaveValue('feeds')
      for (const protocol of ['Kafka', 'MQTT', 'AMQP']) {
        const broker = page.getByRole('group', { name: `${protocol} broker` })
        await broker.getByLabel('Host and port').fill(`${protocol.toLowerCase()}.example.com:9093`)
        await broker.getByLabel('Authentication').selectOption('mtls')
      }
      await page.getByRole('button', { name: /^Import [\d,]+ resources/ }).click()
      await expect(page.getByRole('progressbar')).toBeVisible()
      await expect(page.getByText(/^Imported [\d,]+ resources/)).toBeVisible({ timeout: 60_000 })

      const { totals } = JSON.parse(readCorpus('xreg', 'expected.json'))
      const report = `${totals.manifests} manifests, with ${totals.endpoints} endpoints, ${totals.messageGroups} message groups, ${totals.messages.toLocaleString('en')} messages, ${totals.eventTypesDistinct} event types and ${totals.schemas.all} schemas.`
      await expect(page.getByText(report)).toBeVisible()
      await expect(page.getByRole('region', { name: 'Findings, which block nothing' })).toContainText('topic/contract')
    },
  },
}

async function createAccount(page: Page, link: string, name: string, email?: string) {
  await open(page, link)
  await page.getByLabel('Name').fill(name)
  if (email) await page.getByLabel('Email').fill(email)
  await page.getByLabel('Password').fill(PASSWORD)
  await page.getByRole('button', { name: 'Create account' }).click()
  await expect(page.getByRole('heading', { name: 'Home' })).toBeVisible()
  await page.locator('html[data-ready]').waitFor({ state: 'attached' })
}

let instance: Instance
test.afterEach(() => instance?.stop())

for (const [title, catalog] of Object.entries(CATALOGS)) {
  test(`the main job, on ${title}`, async ({ visit }) => {
    test.skip(!catalog.isPresent)
    test.slow()
    instance = await Instance.start()
    const [admin, approver] = [await visit(instance), await visit(instance)]
    const versions = (page: Page) => page.getByRole('region', { name: 'Versions' }).getByRole('listitem')

    await test.step('the admin creates an account and a team, and invites a second user', async () => {
      await createAccount(admin, instance.setupUrl, 'Admin', 'admin@example.com')
      await admin.getByRole('link', { name: /Create a team/ }).click()
      await admin.getByRole('button', { name: 'New team' }).click()
      await admin.getByLabel('Name', { exact: true }).fill(catalog.team)
      await admin.getByLabel('Members').fill('admin@example.com')
      await admin.getByRole('button', { name: 'Create team' }).click()
      await expect(admin.getByRole('row', { name: catalog.team })).toBeVisible()

      await admin.getByRole('link', { name: 'Users' }).click()
      await admin.getByRole('button', { name: 'Invite' }).click()
      await admin.getByLabel('Email').fill('approver@example.com')
      await admin.getByLabel(/^Approver/).check()
      await admin.getByRole('checkbox', { name: catalog.team }).check()
      await admin.getByRole('button', { name: 'Create invitation' }).click()
      await createAccount(approver, await admin.getByLabel('Invitation link').inputValue(), 'Approver')
    })

    await test.step('the admin imports', async () => {
      await open(admin, '/import')
      await catalog.import(admin)
    })

    await test.step("a field's name leads to its event", async () => {
      await admin.keyboard.press('ControlOrMeta+k')
      await admin.getByRole('combobox', { name: 'Search' }).fill(catalog.search)
      await admin.keyboard.press('Enter')
      await expect(admin.getByRole('heading', { level: 1 })).toHaveText(catalog.event)
      const { field, unit, description } = catalog.measured
      const cells = admin
        .getByRole('row')
        .filter({ has: admin.getByRole('rowheader', { name: field, exact: true }) })
        .getByRole('cell')
      await expect(cells).toContainText([unit, description])
      await expect(admin.getByRole('region', { name: 'Example event' })).toContainText(`"type": "${catalog.event}"`)
      await expect(admin.getByRole('link', { name: catalog.channel, exact: true })).toBeVisible()
      await expect(versions(admin)).toHaveCount(1)

      await admin.getByRole('link', { name: 'AsyncAPI' }).click()
      await expect(admin.getByRole('heading', { name: 'Operations' })).toBeVisible()
      await expect(admin.getByRole('link', { name: 'Download' })).toBeVisible()
    })

    await test.step('a field with no default shows its break, and the quick fix mends it', async () => {
      await admin.getByRole('link', { name: 'Overview' }).click()
      if (catalog.team === 'feeds') {
        await admin.getByRole('link', { name: 'Avro', exact: true }).click()
        await expect(admin).toHaveURL(/schema=/)
      }
      await admin.getByRole('link', { name: 'Edit schema' }).click()
      await addAvroField(admin, '{"name": "batch", "type": "string"}')
      await expect(admin.locator('.squiggly-error').first()).toBeVisible()
      await expect(admin.getByRole('region', { name: 'A payload that proves it' })).toBeVisible()
      await admin
        .getByRole('button', { name: /default/i })
        .first()
        .click()
      await expect(admin.locator('.squiggly-error')).toHaveCount(0)

      await admin.getByRole('button', { name: 'Open proposal' }).click()
      await admin.getByLabel('Title').fill('Add the batch')
      await admin.getByRole('button', { name: 'Create proposal' }).click()
      await expect(admin.getByRole('heading', { level: 1 })).toContainText('Add the batch')
    })

    await test.step('its author cannot approve it, and the second user does', async () => {
      await expect(admin.getByText('You wrote this proposal, so someone else has to approve it.')).toBeVisible()
      await expect(admin.getByRole('button', { name: /^Approve|^Publish/ })).toHaveCount(0)

      await open(approver, '/')
      await approver
        .getByRole('region', { name: 'Waiting for me' })
        .getByRole('link', { name: /Add the batch/ })
        .click()
      await expect(approver.getByRole('list', { name: 'Field changes' }).getByRole('listitem')).toHaveText([
        /batch.*string.*optional/,
      ])
      await approver.getByRole('textbox', { name: 'Comment' }).fill('Good to have.')
      await approver.getByRole('button', { name: 'Comment', exact: true }).click()
      await expect(approver.getByRole('article')).toContainText('Good to have.')
      await approver.getByRole('button', { name: 'Approve and publish' }).click()
      await approver.getByRole('link', { name: catalog.event, exact: true }).click()
      await expect(versions(approver).first()).toContainText(/Version 2.*Add the batch.*Approved by Approver/)
      await expect(approver.getByRole('rowheader', { name: 'batch' })).toBeVisible()
    })

    await test.step('after kill -9 it is all there', async () => {
      const [eventPage, proposalPage] = [approver.url(), admin.url()]
      for (const page of [admin, approver]) await page.goto('about:blank')
      await instance.stop('SIGKILL')
      await instance.launch()
      await open(approver, eventPage)
      await expect(versions(approver)).toHaveCount(2)
      await open(admin, proposalPage)
      await expect(admin.getByText('This is published.')).toBeVisible()
      await expect(admin.getByRole('article')).toContainText('Good to have.')
    })
  })
}
