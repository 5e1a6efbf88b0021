import { expect, test } from 'vitest'
import { company } from '@/lib/testing/company'
import { onEachDatabase } from '@/lib/testing/on-each-database'

onEachDatabase((database) => {
  const staff = company({ database })

  test('a follower hears of the publications that concern a resource, and of no others', async () => {
    const [followed, other] = [await staff.importOrders(), await staff.importOrders()]
    const reader = await staff.instance.addPerson('reader', ['viewer'])
    const publish = async (resource) => {
      const id = await staff.approve(await staff.propose(staff.author, resource), staff.approver)
      await staff.publish(id)
      return id
    }
    const heard = async () => (await reader('GET /notifications', {})).notifications.map(({ path }) => path)
    const event = { kind: 'Event', name: followed.event.name }

    await reader('POST /follows/:kind/:name', event)
    await reader('POST /follows/:kind/:name', event)
    await publish(other.withOptional('coupon'))
    const id = await publish(followed.withOptional('coupon'))
    expect(await heard()).toEqual([`/proposals/${id}`])
    expect((await reader('GET /inbox', {})).followed).toMatchObject([{ id }])
    expect((await reader('GET /schemas/:name', { name: followed.schema.name })).versions).toMatchObject([
      { version: 2, by: 'author', approvers: ['approver'], proposal: { id } },
      { version: 1, by: 'admin', approvers: [], mode: 'imported' },
    ])

    await reader('DELETE /follows/:kind/:name', event)
    await publish({ ...followed.event, description: 'An order.' })
    expect(await heard()).toHaveLength(1)
    await expect(reader('POST /follows/:kind/:name', { kind: 'Event', name: 'none' })).rejects.toMatchObject({
      status: 404,
    })
  })
})
