import { groupBy } from '@/lib/model/list-map'
import { type Box, CARD_HEIGHT } from './geometry'
import { layOut } from './layout'
import type { MapEdge, MapNode } from './map-view'

const GUTTERS = 112
const EMPTY_GUTTER = 20
const GAP = 8
const BOUNDARY_MARGIN = 14
const LEAST_REACH = 18
const WIDEST_LANE = 14
const CORNER = 10

export type Side = 'left' | 'right'

interface Span {
  top: number
  height: number
}

interface ColumnLayout {
  height: number
  gutters: Record<Side, number>
  /** From top to bottom. */
  places: ({ place: MapNode } & Span)[]
  groups: Map<string, Span>
  /** A flow down the column runs in the right gutter, and one up it in the left. Each path is within its gutter. */
  flows: { flow: MapEdge; side: Side; path: string }[]
}

/** The order that the wide map has from left to right, with each domain's places kept together. */
function inReadingOrder(nodes: MapNode[], edges: MapEdge[]): MapNode[] {
  const wide = layOut(nodes, edges)
  const boxOf = ({ id }: MapNode): Box => wide.nodes.get(id) as Box
  const blockOf = (node: MapNode): Box => wide.groups.get(node.group ?? '') ?? boxOf(node)
  const compare = (first: Box, second: Box): number => first.x - second.x || first.y - second.y
  return nodes.toSorted(
    (first, second) => compare(blockOf(first), blockOf(second)) || compare(boxOf(first), boxOf(second)),
  )
}

/** By where they end, the lane that flows run in. Those into one place share a lane, and no others overlap in it. */
export function lanesOf(runs: { from: number; to: number }[]): Map<number, number> {
  const spans = Array.from(
    groupBy(runs, ({ to }) => to),
    ([to, arriving]) => {
      const ends = [to, ...arriving.map(({ from }) => from)]
      return { to, top: Math.min(...ends), bottom: Math.max(...ends) }
    },
  ).sort((first, second) => first.bottom - first.top - (second.bottom - second.top))
  const lanes = new Map<number, number>()
  for (const { to, top, bottom } of spans) {
    const taken = new Set(
      spans.filter((other) => other.top < bottom && top < other.bottom).map((other) => lanes.get(other.to)),
    )
    let lane = 0
    while (taken.has(lane)) lane++
    lanes.set(to, lane)
  }
  return lanes
}

/** Out from the cards' edge to `far`, along the column, and back. Each end is off its card's middle, towards the other. */
function arc(edge: number, far: number, from: number, to: number): string {
  const direction = to < from ? -1 : 1
  const [start, end, bend] = [from + direction * GAP, to - direction * GAP, direction * CORNER]
  return `M${edge},${start}H${far - bend}Q${far},${start} ${far},${start + bend}V${end - bend}Q${far},${end} ${far - bend},${end}H${edge}`
}

/** One place below another, for a screen on which a whole map would be too small to read. */
export function columnLayout(nodes: MapNode[], edges: MapEdge[]): ColumnLayout {
  const groups = new Map<string, Span>()
  let top = 0
  const places = inReadingOrder(nodes, edges).map((place, index, all) => {
    const { group } = place
    const above = all[index - 1]?.group
    if (above !== group) top += 2 * BOUNDARY_MARGIN
    if (group !== undefined) {
      const start = groups.get(group)?.top ?? top - BOUNDARY_MARGIN
      groups.set(group, { top: start, height: top + CARD_HEIGHT + GAP - start })
    }
    const placed = { place, top, height: CARD_HEIGHT }
    top += CARD_HEIGHT + GAP
    return placed
  })

  const middles = new Map(places.map(({ place, top }) => [place.id, top + CARD_HEIGHT / 2]))
  const runs = edges.map((flow) => ({ flow, from: middles.get(flow.from) ?? 0, to: middles.get(flow.to) ?? 0 }))
  const left = runs.some(({ from, to }) => to < from) ? GUTTERS / 2 : EMPTY_GUTTER
  const gutters = { left, right: GUTTERS - left }
  const flows = (['left', 'right'] as const).flatMap((side) => {
    const own = runs.filter(({ from, to }) => side === (to < from ? 'left' : 'right'))
    const lanes = lanesOf(own)
    const step = Math.min(WIDEST_LANE, (gutters[side] - LEAST_REACH - GAP) / Math.max(1, ...lanes.values()))
    return own.map(({ flow, from, to }) => {
      const reach = LEAST_REACH + step * (lanes.get(to) ?? 0)
      return { flow, side, path: side === 'right' ? arc(0, reach, from, to) : arc(left, left - reach, from, to) }
    })
  })
  return { height: top, gutters, places, groups, flows }
}
