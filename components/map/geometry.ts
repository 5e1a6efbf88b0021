import type { MapNode } from './map-view'

export interface Point {
  x: number
  y: number
}

export interface Size {
  width: number
  height: number
}

/** It stands by its centre. */
export interface Box extends Point, Size {}

export interface Layout {
  nodes: Map<string, Box>
  groups: Map<string, Box>
  /** SVG paths, in the order of the edges. */
  paths: string[]
}

export const CARD_HEIGHT = 46

export function sizeOf({ name, note = '', domain = '' }: MapNode): Size {
  const text = Math.max(name.length * 7.9, Math.max(note.length, domain.length) * 6.4, 72)
  return { width: Math.min(text + 52, 280), height: CARD_HEIGHT }
}

/** From the side of one box that faces the other, level at both ends and at each point on the way. */
export function sideToSide(start: Box, end: Box, via: Point[] = []): string {
  const sideOf = ({ x, y, width }: Box, towards: Point): Point => ({ x: x + (towards.x >= x ? width : -width) / 2, y })
  const points = [sideOf(start, via[0] ?? end), ...via, sideOf(end, via.at(-1) ?? start)]
  return points
    .map(({ x, y }, index) => {
      const last = points[index - 1]
      if (!last) return `M${x},${y}`
      const middle = Math.abs(start.x - end.x) < 1 && via.length === 0 ? x + 60 : (last.x + x) / 2
      return `C${middle},${last.y} ${middle},${y} ${x},${y}`
    })
    .join(' ')
}
