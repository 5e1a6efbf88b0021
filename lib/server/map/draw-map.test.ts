import { expect, test } from 'vitest'
import { layOut } from '@/components/map/layout'
import { imported, shopFiles } from '@/lib/interchange/testing/catalogs'
import { Catalog } from '@/lib/model/catalog'
import { orders } from '@/lib/testing/orders'
import { drawMap } from './draw-map'
import { traceOf } from './trace'

const { all, consumer, consuming, event } = orders()
const withConsumer = (changed) =>
  Catalog.of([
    ...all.filter((resource) => resource !== consumer),
    { kind: 'Domain', name: 'finance' },
    { ...changed, domain: 'finance' },
  ])
const catalog = withConsumer(consumer)
const flowsOf = (request) => {
  const { nodes, edges } = drawMap(catalog, request)
  const nameOf = (id) => nodes.find((node) => node.id === id).name
  return edges.map(({ from, to, crossesBoundary }) => `${nameOf(from)} ${crossesBoundary ? '=>' : '->'} ${nameOf(to)}`)
}
const reached = (from, trace) => traceOf(from, trace).places.map(({ name, how }) => `${name}: ${how}`)

test('the estate shows domains, and an open one its inside and its neighbours', () => {
  expect(flowsOf({})).toEqual(['sales => finance'])
  expect(flowsOf({ focus: catalog.get('Domain', 'sales') })).toEqual(['order-api -> orders.v1', 'orders.v1 => finance'])
  expect(flowsOf({ opensAll: true })).toEqual(['order-api -> orders.v1', 'orders.v1 => invoicing'])
})

test("an event's neighbourhood runs from its producer to its sinks and dead letters", () => {
  expect(flowsOf({ focus: event })).toEqual([
    'order-api -> orders.v1',
    'orders.v1 => invoicing',
    'invoicing => orders.v1.dlq',
    'invoicing -> invoices',
  ])
})

test('a field reaches every dead letter, and only the sinks that store it', () => {
  const always = ['orders.v1: carries it, kept 7d', 'orders.v1.dlq: holds it in failed records, kept 7d']
  expect(reached(catalog, 'field:email')).toEqual([
    'order-api: produces it',
    'invoicing: receives it unread',
    ...always,
  ])
  expect(reached(withConsumer(consuming({ fields: ['email'] })), 'tag:pii')).toEqual([
    'order-api: produces it',
    'invoicing: reads it',
    ...always,
    'invoices: stores it',
  ])
  const parked = withConsumer(consuming({ deadLetter: { sink: { name: 'parked' } } }))
  expect(reached(parked, 'field:tenantId')).toContain('parked: stores it')
  expect(reached(catalog, 'field:total')).toEqual([])
})

test('a map that would be too large says how much it leaves out', () => {
  const channels = Array.from({ length: 200 }, (_, index) => ({ kind: 'Channel', name: `c${index}` }))
  expect(drawMap(Catalog.of(channels), {})).toMatchObject({ nodes: { length: 120 }, leftOut: 80, mayOpenAll: false })
})

test("in each of the shop's maps, every flow is drawn and no place covers another", () => {
  const shop = imported(shopFiles())
  const lit = traceOf(shop, 'tag:pii').flows
  const requests = [{}, { opensAll: true }, { lit }, { opensAll: true, lit }]
  for (const request of [...requests, ...[...shop.resources()].flatMap((focus) => [{ focus }, { focus, lit }])]) {
    const { nodes, edges } = drawMap(shop, request)
    const layout = layOut(nodes, edges)
    expect(layout.paths.filter((path) => /^M[-\d., CQe]+$/.test(path))).toHaveLength(edges.length)
    const boxes = nodes.map(({ id }) => layout.nodes.get(id))
    const isApart = (a, b) =>
      Math.abs(a.x - b.x) * 2 >= a.width + b.width || Math.abs(a.y - b.y) * 2 >= a.height + b.height
    expect(boxes.filter((box, index) => !boxes.slice(0, index).every((other) => isApart(box, other)))).toEqual([])
  }
})
