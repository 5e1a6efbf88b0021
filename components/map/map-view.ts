import type { Output } from '@/lib/client/api-client'
import { withQuery } from '@/lib/model/page-paths'

export type MapView = Output<'GET /map'>
export type MapNode = MapView['nodes'][number]
export type MapEdge = MapView['edges'][number]

export interface MapSetting {
  trace?: string
  /** On a resource's page, a place leads to its own page, and the wheel scrolls. On the map's, it is focused, and zooms. */
  isEmbedded?: boolean
}

export interface DrawingProps extends MapSetting {
  nodes: MapNode[]
  edges: MapEdge[]
}

export interface MapQuery {
  focus?: string
  open?: string
  trace?: string
  page?: string | number
}

export function mapPath(query: MapQuery): string {
  return withQuery('/map', { ...query })
}
