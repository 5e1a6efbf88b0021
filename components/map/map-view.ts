import type { Output } from '@/lib/client/api-client'
import { withQuery } from '@/lib/model/page-paths'

export type MapView = Output<'GET /map'>
export type MapNode = MapView['nodes'][number]
export type MapEdge = MapView['edges'][number]

export interface MapQuery {
  focus?: string
  open?: string
  trace?: string
  page?: string | number
}

export function mapPath(query: MapQuery): string {
  return withQuery('/map', { ...query })
}
