import { expect, test } from 'vitest'
import { columnLayout, lanesOf } from './column-layout'

const place = (id, group) => ({ id, name: id, kind: 'service', group })
const flow = (from, to) => ({ from, to, count: 1 })

test("places follow the flow, and a boundary holds its own domain's places and no others", () => {
  const nodes = [place('ledger', 'billing'), place('shop', 'ordering'), place('lake'), place('gateway', 'billing')]
  const { places, groups } = columnLayout(nodes, [
    flow('shop', 'gateway'),
    flow('gateway', 'ledger'),
    flow('ledger', 'lake'),
  ])
  expect(places.map(({ place }) => place.id)).toEqual(['shop', 'gateway', 'ledger', 'lake'])
  const billing = groups.get('billing')
  const inside = places.filter(({ top, height }) => top + height > billing.top && top < billing.top + billing.height)
  expect(inside.map(({ place }) => place.id)).toEqual(['gateway', 'ledger'])
})

test('the two directions between a pair run on different sides', () => {
  const { flows } = columnLayout([place('a'), place('b')], [flow('a', 'b'), flow('b', 'a')])
  expect(flows.map(({ side }) => side).sort()).toEqual(['left', 'right'])
})

test('flows that overlap share a lane only where they end at the same place', () => {
  const runs = [
    [0, 2],
    [1, 2],
    [1, 3],
    [3, 4],
  ].map(([from, to]) => ({ from, to }))
  expect(Object.fromEntries(lanesOf(runs))).toEqual({ 2: 0, 3: 1, 4: 0 })
})
