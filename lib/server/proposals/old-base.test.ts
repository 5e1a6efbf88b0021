import { expect, test } from 'vitest'
import { company } from '@/lib/testing/company'
import { asFiles, ORDER_FIELDS } from '@/lib/testing/orders'

const staff = company({})
const { importOrders, propose, approve, publish } = staff
const land = async (change) => publish(await approve(await propose(staff.author, change), staff.approver))
const branch = (base, changed) => ({ baseFiles: asFiles([base]), files: asFiles([changed]) })

async function proposedBy(files) {
  const { id } = await staff.author('POST /proposals/files', { title: 'A branch', ...files })
  return (await staff.author('GET /proposals/:id', { id })).assessment.changes[0]
}

test('a branch does not undo what was published after it began', async () => {
  const { channel } = await importOrders()
  await land({ ...channel, retention: '30d', replay: 'Theirs.' })
  const { settings } = await proposedBy(branch(channel, { ...channel, description: 'Orders.', replay: 'Mine.' }))
  expect(settings).toEqual([
    { path: 'description', after: 'Orders.' },
    { path: 'replay', before: 'Theirs.', after: 'Mine.' },
  ])
})

test("a field that another branch added is not taken for this one's removal", async () => {
  const { schema, withOptional, withFields } = await importOrders()
  await land(withOptional('coupon'))
  const files = branch(schema, withFields([{ name: 'currency', type: 'string' }, ...ORDER_FIELDS]))
  const { findings } = await staff.author('POST /checks/files', files)
  expect(findings).toMatchObject([{ rule: 'evolution/compatible', field: 'currency', file: `${schema.name}.avsc` }])
  expect((await proposedBy(files)).fields).toMatchObject([{ kind: 'added', path: 'currency' }])
})

test('a team that is described in git keeps the members that an admin gave it', async () => {
  const team = { kind: 'Team', name: 'billing' }
  const { settings } = await proposedBy(branch(team, { ...team, description: 'Sends invoices.' }))
  expect(settings).toEqual([{ path: 'description', after: 'Sends invoices.' }])
})

test('a proposal that is out of date shows only its own change, and waits for its author', async () => {
  const { channel } = await importOrders()
  const id = await propose(staff.author, { ...channel, description: 'Orders.' })
  const change = await propose(staff.author, { ...channel, cleanup: 'compact' })
  await publish(await approve(change, staff.approver, staff.billing))

  const { assessment } = await staff.author('GET /proposals/:id', { id })
  expect(assessment.changes[0].settings).toEqual([{ path: 'description', after: 'Orders.' }])
  expect(await staff.unmet(id)).toEqual(['current', 'team:checkout'])
  expect((await staff.approver('GET /inbox', {})).waiting.map((row) => row.id)).not.toContain(id)
  const { mine } = await staff.author('GET /inbox', {})
  expect(mine.find((row) => row.id === id).missing).toEqual(['A rebase', 'Approval from checkout'])
})
