import { blockLayout } from './block-layout'
import type { Layout } from './geometry'
import type { MapEdge, MapNode } from './map-view'
import { rankLayout } from './rank-layout'
import { ringLayout } from './ring-layout'

const MOST_RANKED_IN_GROUPS = 20

export function layOut(nodes: MapNode[], edges: MapEdge[]): Layout {
  if (nodes.length > 2 && nodes.every(({ kind }) => kind === 'domain')) return ringLayout(nodes, edges)
  const isCrowded = nodes.length > MOST_RANKED_IN_GROUPS && nodes.some(({ group }) => group !== undefined)
  return (isCrowded ? blockLayout : rankLayout)(nodes, edges)
}
