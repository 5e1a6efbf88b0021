import { type Box, CARD_HEIGHT, type Layout, sideToSide, type Size, sizeOf } from './geometry'
import type { MapEdge, MapNode } from './map-view'

interface Column extends Size {
  nodes: MapNode[]
  cardHeight: number
}

interface Block extends Size {
  group?: string
  columns: Column[]
}

const SLIM_HEIGHT = 24
const MOST_ROWS = 30
const MARGIN = 20
const COLUMN_GAP = 90
const BLOCK_GAP = 48
const ASPECT = 1.9

function columnOf(nodes: MapNode[]): Column {
  const isSlim = nodes.every(({ kind }) => kind !== 'service' && kind !== 'domain')
  const cardHeight = isSlim ? SLIM_HEIGHT : CARD_HEIGHT
  const width = Math.max(...nodes.map((node) => sizeOf(node).width))
  return { nodes, cardHeight, width, height: nodes.length * (cardHeight + 5) }
}

function wrapped(nodes: MapNode[]): MapNode[][] {
  return Array.from({ length: Math.ceil(nodes.length / MOST_ROWS) }, (_, column) =>
    nodes.slice(column * MOST_ROWS, (column + 1) * MOST_ROWS),
  )
}

/** Its services, beside them the channels in the order of their writers, and then where records come to rest. */
function blockOf(group: string | undefined, nodes: MapNode[], edges: MapEdge[]): Block {
  const services = nodes.filter(({ kind }) => kind === 'service')
  const writers = new Map(
    edges
      .map(({ from, to }) => [to, services.findIndex(({ id }) => id === from)] as const)
      .filter(([, row]) => row >= 0),
  )
  const ofKinds = (...kinds: MapNode['kind'][]): MapNode[] =>
    nodes
      .filter(({ kind }) => kinds.includes(kind))
      .sort((a, b) => (writers.get(a.id) ?? -1) - (writers.get(b.id) ?? -1))
  const columns = [services, ofKinds('channel'), ofKinds('sink', 'dead-letter channel')].flatMap(wrapped).map(columnOf)
  return {
    group,
    columns,
    width: columns.reduce((sum, { width }) => sum + width + COLUMN_GAP, 2 * MARGIN - COLUMN_GAP),
    height: Math.max(...columns.map(({ height }) => height)) + 2 * MARGIN,
  }
}

/**
 * Each open domain is a compact block, and closed ones stand at the sides. Services answer each other in circles, which
 * ranks would unroll into a strip too long to read.
 */
export function blockLayout(nodes: MapNode[], edges: MapEdge[]): Layout {
  const open = nodes.filter(({ kind }) => kind !== 'domain')
  const blocks = [...new Set(open.map(({ group }) => group))]
    .map((group) =>
      blockOf(
        group,
        open.filter((node) => node.group === group),
        edges,
      ),
    )
    .sort((first, second) => second.height - first.height)
  const layout: Layout = { nodes: new Map(), groups: new Map(), paths: [] }
  const spread = ({ nodes: cards, width, cardHeight }: Column, left: number, top: number, height: number): void =>
    cards.forEach(({ id }, row) =>
      layout.nodes.set(id, {
        x: left + width / 2,
        y: top + (height * (row + 0.5)) / cards.length,
        width,
        height: cardHeight,
      }),
    )

  const area = blocks.reduce((sum, { width, height }) => sum + (width + BLOCK_GAP) * (height + BLOCK_GAP), 0)
  let [x, y, right, bottom] = [0, 0, 0, 0]
  for (const { group, columns, width, height } of blocks) {
    if (x > 0 && x + width / 2 > Math.sqrt(area * ASPECT)) [x, y] = [0, bottom + BLOCK_GAP]
    if (group !== undefined) layout.groups.set(group, { x: x + width / 2, y: y + height / 2, width, height })
    let left = x + MARGIN
    for (const column of columns) {
      spread(column, left, y + MARGIN, height - 2 * MARGIN)
      left += column.width + COLUMN_GAP
    }
    right = Math.max(right, x + width)
    bottom = Math.max(bottom, y + height)
    x += width + BLOCK_GAP
  }

  const senders = new Set(edges.map(({ from }) => from))
  for (const sends of [true, false]) {
    const column = columnOf(nodes.filter(({ id, kind }) => kind === 'domain' && senders.has(id) === sends))
    const height = Math.max(bottom, column.height)
    spread(column, sends ? -column.width - 2 * COLUMN_GAP : right + 2 * COLUMN_GAP, (bottom - height) / 2, height)
  }
  layout.paths = edges.map(({ from, to }) => sideToSide(layout.nodes.get(from) as Box, layout.nodes.get(to) as Box))
  return layout
}
