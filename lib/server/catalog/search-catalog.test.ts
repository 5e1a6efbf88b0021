import fc from 'fast-check'
import { expect, test } from 'vitest'
import { imported, shopFiles } from '@/lib/interchange/testing/catalogs'
import { Catalog } from '@/lib/model/catalog'
import { keyOf } from '@/lib/model/keys'
import { orders } from '@/lib/testing/orders'
import { fieldsOfHit, respelled, searchCatalog } from './search-catalog'
import { SearchIndex } from './search-index'
import { parseQuery } from './search-query'

async function searchOf(catalog) {
  const known = { version: 1, catalog }
  const index = new SearchIndex({
    known,
    onAdvance: (listener) => queueMicrotask(() => listener(catalog.contents(), known)),
  })
  await Promise.resolve()
  await index.catchUp()
  return (typed) => {
    const query = parseQuery(typed)
    return searchCatalog(catalog, index, query).map((hit) =>
      [keyOf(hit.resource), ...fieldsOfHit(catalog, hit, query).map(({ path }) => path)].join(' '),
    )
  }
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
  expect(respelled(small, 'kind:event field:tenatn_id')).toBe('kind:event field:tenant_id')
  expect(respelled(small, 'field:altitude')).toBeUndefined()
})

test('any text can be searched for', () => {
  const part = fc.oneof(fc.string({ unit: 'binary' }), fc.constantFrom('field:', 'tag:', '"', ' ', 'order'))
  fc.assert(
    fc.property(fc.array(part), (parts) => search(parts.join('')).length <= orders().all.length),
    { seed: 1 },
  )
})
