import { blockLayout } from './block-layout'
import type { Layout } from './geometry'
import type { MapEdge, MapNode } from './map-view'
import { rankLayout } from './rank-layout'
import { ringLayout } from './ring-layout'

const MOST_RANKED = 50
const MOST_RANKED_IN_GROUPS = 20

export function layOut(nodes: MapNode[], edges: MapEdge[]): Layout {
  if (nodes.length > 2 && nodes.every(({ kind }) => kind === 'domain')) return ringLayout(nodes, edges)
  const hasGroups = nodes.some(({ group }) => group !== undefined)
  const isCrowded = nodes.length > (hasGroups ? MOST_RANKED_IN_GROUPS : MOST_RANKED)
  return (isCrowded ? blockLayout : rankLayout)(nodes, edges)
}
