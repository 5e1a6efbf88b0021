import { expect, open, test } from './fixtures'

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
