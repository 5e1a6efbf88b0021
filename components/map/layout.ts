import { Graph, layout as layOutInRanks, type Point } from '@dagrejs/dagre'
import type { MapEdge, MapNode } from './map-view'

export interface Box extends Point {
  width: number
  height: number
}

export interface Layout {
  /** Each by its centre. */
  nodes: Map<string, Box>
  groups: Map<string, Box>
  /** In the order of the edges. */
  routes: Point[][]
}

const HEIGHT = 46
const ROW = 62
const GROUP_MARGIN = 14
/** More domains than this are nearly all linked to each other, and ranks would draw them as a long tangle. */
const MOST_RANKED_DOMAINS = 8

function sizeOf({ name, note = '' }: MapNode): Pick<Box, 'width' | 'height'> {
  return { width: Math.min(Math.max(name.length * 7.4, note.length * 6.4, 60) + 50, 250), height: HEIGHT }
}

/** Where the line from a box's centre to a point leaves the box. */
function rimOf({ x, y, width, height }: Box, towards: Point): Point {
  const [dx, dy] = [towards.x - x, towards.y - y]
  const share = Math.min(width / 2 / Math.abs(dx), height / 2 / Math.abs(dy))
  return { x: x + dx * share, y: y + dy * share }
}

/** Two facing arcs, each node in a row of its own, with the edges bent towards the middle. */
function ring(nodes: MapNode[], edges: MapEdge[]): Layout {
  const rows = Math.ceil(nodes.length / 2)
  const boxes = new Map(
    nodes.map((node, index): [string, Box] => {
      const y = ((index % rows) - (rows - 1) / 2) * ROW
      const bulge = Math.sqrt(1 - (y / ((rows * ROW) / 2)) ** 2)
      return [node.id, { ...sizeOf(node), x: (index < rows ? -1 : 1) * (20 + 430 * bulge), y }]
    }),
  )
  const routes = edges.map(({ from, to }) => {
    const [start, end] = [boxes.get(from), boxes.get(to)] as [Box, Box]
    const bend = { x: (start.x + end.x) / 5, y: (start.y + end.y) / 3 + (from < to ? 12 : -12) }
    return [rimOf(start, bend), bend, rimOf(end, bend)]
  })
  return { nodes: boxes, groups: new Map(), routes }
}

function ranks(nodes: MapNode[], edges: MapEdge[]): Layout {
  const graph = new Graph({ compound: true }).setGraph({ rankdir: 'LR', nodesep: 16, edgesep: 10, ranksep: 44 })
  const groups = [...new Set(nodes.flatMap(({ group }) => group ?? []))]
  // Names are users' text, and dagre keeps its nodes in plain objects, so it is given numbers.
  const numbers = new Map(nodes.map(({ id }, index) => [id, `n${index}`]))
  const numberOf = (id: string): string => numbers.get(id) ?? ''
  groups.forEach((_, index) => graph.setNode(`g${index}`, {}))
  for (const node of nodes) {
    graph.setNode(numberOf(node.id), sizeOf(node))
    if (node.group !== undefined) graph.setParent(numberOf(node.id), `g${groups.indexOf(node.group)}`)
  }
  for (const { from, to } of edges) graph.setEdge(numberOf(from), numberOf(to), {})
  layOutInRanks(graph)

  const titled = ({ x, y, width, height }: Box): Box => ({
    x,
    y: y - GROUP_MARGIN / 4,
    width,
    height: height + GROUP_MARGIN / 2,
  })
  return {
    nodes: new Map(nodes.map(({ id }) => [id, graph.node(numberOf(id)) as Box])),
    groups: new Map(groups.map((name, index) => [name, titled(graph.node(`g${index}`) as Box)])),
    routes: edges.map(({ from, to }) => (graph.edge(numberOf(from), numberOf(to)) as { points: Point[] }).points),
  }
}

export function layOut(nodes: MapNode[], edges: MapEdge[]): Layout {
  const isRing = nodes.length > MOST_RANKED_DOMAINS && nodes.every(({ kind }) => kind === 'domain')
  return (isRing ? ring : ranks)(nodes, edges)
}

/** A smooth SVG path that passes near each inner point. */
export function curveThrough(points: Point[]): string {
  const steps = points.slice(1, -1).map((point, index) => {
    const next = points[index + 2] as Point
    const isLast = index === points.length - 3
    return `Q${point.x},${point.y} ${isLast ? next.x : (point.x + next.x) / 2},${isLast ? next.y : (point.y + next.y) / 2}`
  })
  return `M${points[0]?.x},${points[0]?.y} ${steps.join(' ') || `L${points[1]?.x},${points[1]?.y}`}`
}
