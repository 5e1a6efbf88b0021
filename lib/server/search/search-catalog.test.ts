import { setImmediate } from 'node:timers/promises'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { imported, shopFiles } from '@/lib/interchange/testing/catalogs'
import { Catalog } from '@/lib/model/catalog'
import { editOf } from '@/lib/model/edit'
import { keyOf, KINDS } from '@/lib/model/keys'
import { orders } from '@/lib/testing/orders'
import { fieldsOfHit, respelled } from './explain-hits'
import { searchCatalog } from './search-catalog'
import { SearchIndex } from './search-index'
import { parseQuery } from './search-query'

function indexOf() {
  let listener
  const index = new SearchIndex({ onAdvance: (given) => (listener = given) })
  const advance = (catalog, keys?) => (listener(catalog.contents(keys), { catalog }), index.catchUp())
  return { index, advance }
}

function hitsOf(catalog, index, typed, most = 100) {
  const query = parseQuery(typed)
  return searchCatalog(index, query, most).best.map((hit) =>
    [keyOf(hit.resource), ...fieldsOfHit(catalog, hit, query).map(({ path }) => path)].join(' '),
  )
}

async function searchOf(catalog) {
  const { index, advance } = indexOf()
  await advance(catalog)
  return Object.assign((typed, most?) => hitsOf(catalog, index, typed, most), { index })
}

const small = Catalog.of(orders().all)
const search = await searchOf(small)
const searchShop = await searchOf(imported(shopFiles()))

test.each([
  ['field:orderId', ['Event/order.created order_id', 'Schema/orders.v1-value order_id']],
  ['FIELD:"Order ID" kind:events', ['Event/order.created order_id']],
  ['field:order', []],
  ['field:order_id field:total kind:event', ['Event/order.created order_id total']],
  ['field:order_id field:missing', []],
  ['field:email tag:pii kind:schema', ['Schema/orders.v1-value email']],
  ['field:total tag:pii', []],
  ['tag:pii kind:event kind:channel', ['Event/order.created email', 'Channel/orders.v1', 'Channel/orders.v1.dlq']],
  ['owner:billing', ['Service/invoicing', 'Team/billing']],
  ['domain:sales protocol:kafka format:avro kind:service', ['Service/invoicing', 'Service/order-api']],
  ['format:protobuf', []],
  ['kind:nonsense', []],
  ['order owner:checkout kind:service', ['Service/order-api']],
  ['invoicing tag:', ['Service/invoicing']],
  ['', []],
  ['__proto__ constructor', []],
])('%s', (query, hits) => expect(search(query)).toEqual(hits))

test.each([
  ['shop.orders.placed', 'Channel/shop.orders.placed'],
  ['order service', 'Service/order-service'],
  ['order placed', 'Event/com.example.shop.order.placed'],
  ['couponCode', 'Event/com.example.shop.order.placed coupon_code'],
  ['cuopon_code', 'Event/com.example.shop.order.placed coupon_code'],
  ['bookeeping', 'Service/bookkeeping'],
  ['field:customer.email kind:event', 'Event/com.example.shop.order.placed customer.email'],
])('%s finds %s first', (query, first) => expect(searchShop(query)[0]).toBe(first))

test('a misspelt field: finds nothing, and gets a suggestion', () => {
  expect(respelled(search.index, 'kind:event field:tenatn_id')).toBe('kind:event field:tenant_id')
  expect(respelled(search.index, 'field:altitude')).toBeUndefined()
})

test('any text can be searched for', () => {
  const part = fc.oneof(fc.string({ unit: 'binary' }), fc.constantFrom('field:', 'tag:', '"', ' ', 'order'))
  fc.assert(
    fc.property(fc.array(part), (parts) => search(parts.join('')).length <= orders().all.length),
    { seed: 1 },
  )
})

test('a page of hits is the start of a longer one', () => {
  for (const query of ['order', 'shop id', 'tag:pii'])
    expect(searchShop(query, 3)).toEqual(searchShop(query, 500).slice(0, 3))
})

test('an index that has followed changes says what a new one says', async () => {
  const { schema, event, channel, broker, consumer, withOptional } = orders()
  const changes = [
    ...[schema, event, channel, broker, consumer].flatMap((resource) => [
      editOf(resource),
      { key: keyOf(resource), resource: null },
    ]),
    ...[
      withOptional('coupon'),
      { ...schema, tags: { total: ['compliance'] } },
      { ...event, schema: undefined },
      { ...channel, domain: 'returns' },
      { ...channel, events: [] },
      { ...broker, protocol: 'mqtt' },
    ].map(editOf),
  ]
  const stateOf = (catalog, index) => [
    KINDS.map((kind) => [
      index.inOrderOfName(kind).map(({ resource, facets }) => [resource, facets]),
      index.talliesOf(kind),
    ]),
    ['order', 'coupon', 'tag:compliance', 'field:total tag:compliance', 'protocol:mqtt'].map((query) =>
      hitsOf(catalog, index, query).sort(),
    ),
  ]
  const { index, advance } = indexOf()
  let catalog = small
  await advance(catalog)
  // Enough of them that the index also starts afresh.
  for (const edit of fc.sample(fc.constantFrom(...changes), { seed: 5, numRuns: 400 })) {
    catalog = catalog.apply([edit])
    await advance(catalog, [edit.key])
    expect(stateOf(catalog, index)).toEqual(stateOf(catalog, (await searchOf(catalog)).index))
  }
  expect(index.slots.length).toBeLessThan(1100)
})

test('other work goes on while one wide schema is indexed, and all its fields are found', async () => {
  const { schema } = orders()
  const fields = Array.from({ length: 20_000 }, (_, number) => ({ name: `part_${number}`, type: 'int' }))
  const catalog = Catalog.of([{ ...schema, text: JSON.stringify({ type: 'record', name: 'Wide', fields }) }])
  const { index, advance } = indexOf()
  const indexed = advance(catalog)
  while (index.fieldNames.size === 0) await setImmediate()
  expect(index.fieldNames.size).toBeLessThan(fields.length)
  await indexed
  expect(hitsOf(catalog, index, 'field:part_19999')).toEqual([`Schema/${schema.name} part_19999`])
})

test.each([
  ['denomination', 'Schema/prices currency'],
  ['注文番号', 'Schema/prices'],
  ['通貨', 'Schema/prices currency'],
])('%s is found inside a description', async (query, hit) => {
  const fields = [
    { name: 'currency', type: 'string', doc: 'The settlement denomination. 決済の通貨です' },
    { name: 'amount', type: 'int' },
  ]
  const text = JSON.stringify({ type: 'record', name: 'Price', fields })
  const schema = { kind: 'Schema', name: 'prices', format: 'avro', description: '顧客の注文番号です', text }
  expect((await searchOf(Catalog.of([schema])))(query)).toEqual([hit])
})
