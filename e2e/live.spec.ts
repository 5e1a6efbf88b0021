import { kafkaUsers } from '@/lib/server/live/testing/kafka-users'
import { liveOrders } from '@/lib/server/live/testing/live-orders'
import { Instance } from '@/lib/testing/instance'
import { asFiles } from '@/lib/testing/orders'
import { hasPython } from '@/lib/testing/python'
import { accessibilityFaults, expect, open, sidewaysScrollers, test } from './fixtures'

test('a broker is connected, watched and discovered, and is unknown once it is down', async ({ visit }) => {
  test.skip(!hasPython, "It needs librdkafka's mock cluster.")
  const [users, instance] = await Promise.all([kafkaUsers(''), Instance.withAdmin()])
  try {
    const { admin } = instance
    const shop = await liveOrders(users)
    const { topic, group, broker, consumer } = shop
    await admin('POST /imports', { files: asFiles(shop.all) })
    await users.createTopics([{ name: 'refunds' }])
    await users.produce(shop.filler(10))
    await users.commit({ [group]: [[topic, 0, 1]] })
    const page = await visit(instance, admin.cookie)
    const press = (name: string) => page.getByRole('button', { name, exact: true }).click()

    await open(page, '/settings/brokers')
    await press('Connect')
    await page.getByLabel('Bootstrap servers').fill(users.servers[0])
    await page.getByLabel('Transport').selectOption('Not encrypted')
    await press('Test')
    const report = page.getByRole('list', { name: 'What works' })
    await expect(report.getByRole('listitem').filter({ hasText: 'Topics and their offsets' })).toContainText('3 topics')
    await expect(report.getByRole('listitem').filter({ hasText: 'Topic sizes' }).getByRole('img')).toHaveAccessibleName(
      'fails',
    )
    expect(await accessibilityFaults(page)).toEqual([])
    await press('Save connection')
    await expect(page.getByText(/^Sampled/)).toBeVisible({ timeout: 20_000 })

    await press('Discover')
    await page.getByLabel('Team for the rest').selectOption('billing')
    await press('Open proposals')
    await page.getByRole('link', { name: '#1' }).click()
    await expect(page.getByRole('heading', { level: 1 })).toContainText(
      `Adopt 1 resource found on ${broker.name} for billing`,
    )

    await open(page, `/channels/${topic}`)
    await page.getByRole('link', { name: 'Live', exact: true }).click()
    await expect(page.getByRole('row', { name: group })).toContainText('9Above 5')
    await expect(page.getByRole('row', { name: 'Replicas' })).toContainText('Differs')
    await expect(page.getByRole('slider', { name: /^Lag/ })).toHaveAttribute('aria-valuetext', /^9 at /)
    await press('Check recent records')
    await expect(page.getByText('0 of 10 records met the contract.')).toBeVisible()
    await expect(page.getByText('filler')).toHaveCount(0)
    for (const colorScheme of ['dark', 'light'] as const) {
      await page.emulateMedia({ colorScheme })
      expect(await accessibilityFaults(page)).toEqual([])
    }
    await page.setViewportSize({ width: 390, height: 900 })
    expect(await sidewaysScrollers(page)).toEqual([])

    const renamed = { ...consumer, consumes: [{ ...consumer.consumes![0], group: 'renamed' }] }
    const { id } = await admin('POST /proposals', { title: 'Another group', edits: [{ resource: renamed }] })
    await open(page, `/proposals/${id}?tab=diff`)
    const beside = page.getByRole('region', { name: `Live: ${topic}` })
    await expect(beside.getByRole('row', { name: group }).first()).toContainText('9Above 5')
    await expect(beside.getByRole('row', { name: 'renamed' })).toContainText('Unknown')

    await open(page, '/health?standing=drift')
    await expect(page.getByText('has a topic refunds that no channel declares')).toBeVisible()
    await expect(page.getByRole('region', { name: 'Thresholds crossed' })).toContainText('is 9, above its limit of 5')
    expect(await sidewaysScrollers(page)).toEqual([])

    await users.stop()
    await admin('POST /brokers/:name/connection', { name: broker.name })
    await expect.poll(async () => (await admin('GET /live', {})).brokers[0].unknown).toBeDefined()
    await open(page, `/services/${consumer.name}?tab=live`)
    await expect(page.getByRole('status').filter({ hasText: 'refused the connection' })).toBeVisible()
    await expect(page.getByRole('row', { name: group })).toContainText('Unknown since')
  } finally {
    await Promise.all([users.stop(), instance.stop()])
  }
})
