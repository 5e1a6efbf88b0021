import { expect, test } from 'vitest'
import { createProducer } from '@/lib/runtime'
import { company } from '@/lib/testing/company'
import { avroText, ORDER_FIELDS } from '@/lib/testing/orders'

const staff = company({})

test('a producer that stays on an earlier version still encrypts a field that has since been removed', async () => {
  const { schema, channel, event, plan } = await staff.importOrders()
  const text = avroText(ORDER_FIELDS.filter(({ name }) => name !== 'email'))
  const removal = plan({ fields: ['email'], legal: { basis: 'An erasure order.', deadline: '2099-01-01' } })
  const id = await staff.propose(staff.author, { ...schema, text, tags: { tenant_id: ['security'] } }, removal)
  await staff.security('POST /proposals/:id/votes', { id, verdict: 'approve', fields: [`Schema/${schema.name}#email`] })
  await staff.publish(await staff.approve(id, staff.approver))

  const { token } = await staff.author('POST /tokens', { name: 'producer' })
  const keys = [{ id: 'k', secret: Buffer.alloc(32, 1) }]
  const producer = createProducer({ url: staff.instance.url, token, channel: channel.name, keys, send: () => {} })
  const order = { order_id: 'A-1', tenant_id: 't', total: 1 }
  const { value } = await producer.prepare(event.name, { ...order, email: 'ada@example.com' }, { version: 1 })
  expect(String(value)).toContain('A-1')
  expect(String(value)).not.toContain('ada@example.com')
  expect(String((await producer.prepare(event.name, order)).value)).toContain('A-1')
})
