import { expect, test } from 'vitest'
import { Catalog } from '@/lib/model/catalog'
import { getChannel } from './get-channel'

const names = Array.from({ length: 120 }, (_, index) => `event-${index}`)
const catalog = Catalog.of([
  { kind: 'Broker', name: 'main', protocol: 'http', protocolName: 'pulsar', host: 'pulsar:6651' },
  { kind: 'Channel', name: 'all', broker: 'main', events: names },
  ...names.map((name) => ({ kind: 'Event', name })),
])
const shown = (query) => getChannel.run(getChannel.input.parse({ name: 'all', ...query }), { snapshot: { catalog } })

test("a channel's events come a page at a time", async () => {
  const [first, last] = [await shown({}), await shown({ page: '3' })]
  expect([first.eventCount, first.events.length]).toEqual([120, 50])
  expect(last.events.map(({ name }) => name)).toEqual(names.slice(100))
})

test('a protocol goes by its own name', async () => {
  const { protocol, events } = await shown({})
  expect([protocol, events[0].facets.protocol]).toEqual(['pulsar', ['pulsar']])
})
