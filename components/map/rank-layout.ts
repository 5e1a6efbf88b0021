import { Graph, layout } from '@dagrejs/dagre'
import { type Box, type Layout, type Point, sideToSide, sizeOf } from './geometry'
import type { MapEdge, MapNode } from './map-view'

/** Left to right, as the records flow. */
export function rankLayout(nodes: MapNode[], edges: MapEdge[]): Layout {
  const groups = [...new Set(nodes.flatMap(({ group }) => group ?? []))]
  const spacing = { nodesep: groups.length > 1 ? 22 : 12, edgesep: groups.length > 1 ? 16 : 6, ranksep: 64 }
  const graph = new Graph({ compound: true }).setGraph({ rankdir: 'LR', ...spacing })
  // Names are users' text, and dagre keeps its nodes in plain objects, so it is given numbers.
  const numbers = new Map(nodes.map(({ id }, index) => [id, `n${index}`]))
  const numberOf = (id: string): string => numbers.get(id) ?? ''
  groups.forEach((_, index) => graph.setNode(`g${index}`, {}))
  for (const node of nodes) {
    graph.setNode(numberOf(node.id), sizeOf(node))
    if (node.group !== undefined) graph.setParent(numberOf(node.id), `g${groups.indexOf(node.group)}`)
  }
  for (const { from, to } of edges) graph.setEdge(numberOf(from), numberOf(to), {})
  layout(graph)

  const boxOf = (id: string): Box => graph.node(numberOf(id)) as Box
  const boundaryOf = (index: number): Box => {
    const box = graph.node(`g${index}`) as Box
    // Places stand closer where there is one domain, which would leave no room for its name.
    return groups.length > 1 ? box : { ...box, height: box.height + 20 }
  }
  return {
    nodes: new Map(nodes.map(({ id }) => [id, boxOf(id)])),
    groups: new Map(groups.map((name, index) => [name, boundaryOf(index)])),
    paths: edges.map(({ from, to }) => {
      // Only an edge that passes other ranks needs dagre's way around their nodes.
      const { points } = graph.edge(numberOf(from), numberOf(to)) as { points: Point[] }
      return sideToSide(boxOf(from), boxOf(to), points.length > 3 ? points.slice(1, -1) : [])
    }),
  }
}
