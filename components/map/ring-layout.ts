import { type Box, type Layout, type Point, sizeOf } from './geometry'
import type { MapEdge, MapNode } from './map-view'

const LEAST_ROW = 56
const LEAST_HEIGHT = 520
const APART = 24

/** Where the line from a box's centre to a point leaves the box. */
function rimOf({ x, y, width, height }: Box, towards: Point): string {
  const [dx, dy] = [towards.x - x, towards.y - y]
  const share = Math.min(width / 2 / Math.abs(dx), height / 2 / Math.abs(dy))
  return `${x + dx * share},${y + dy * share}`
}

/** Domains are nearly all linked to each other, so they face each other in two arcs, with the flows between them. */
export function ringLayout(nodes: MapNode[], edges: MapEdge[]): Layout {
  const rows = Math.ceil(nodes.length / 2)
  const row = Math.max(LEAST_ROW, LEAST_HEIGHT / rows)
  const boxes = new Map(
    nodes.map((node, index): [string, Box] => {
      const y = ((index % rows) - (rows - 1) / 2) * row
      const bulge = Math.sqrt(1 - (y / ((rows * row) / 2)) ** 2)
      return [node.id, { ...sizeOf(node), x: (index < rows ? -1 : 1) * (120 + (rows > 4 ? 400 : 260) * bulge ** 2), y }]
    }),
  )
  const paths = edges.map(({ from, to }) => {
    const [start, end] = [boxes.get(from), boxes.get(to)] as [Box, Box]
    // The two directions between a pair bend apart.
    const [dx, dy] = [end.x - start.x, end.y - start.y]
    const apart = APART / Math.hypot(dx, dy)
    const bend = { x: (start.x + end.x) / 4 - dy * apart, y: (start.y + end.y) / 2.6 + dx * apart }
    return `M${rimOf(start, bend)} Q${bend.x},${bend.y} ${rimOf(end, bend)}`
  })
  return { nodes: boxes, groups: new Map(), paths }
}
