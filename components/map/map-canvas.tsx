'use client'

import '@xyflow/react/dist/base.css'
import { Background, type Node, Panel, ReactFlow, useReactFlow } from '@xyflow/react'
import { Maximize, Minus, Plus } from 'lucide-react'
import { type ReactNode, useMemo, useState } from 'react'
import { Button } from '@/components/ui/button'
import { pagePath } from '@/lib/model/page-paths'
import type { Box } from './geometry'
import { layOut } from './layout'
import {
  Arrowheads,
  Boundary,
  type BoundaryNode,
  type FlowEdge,
  FlowLine,
  PlaceCard,
  type PlaceNode,
} from './map-elements'
import { type MapEdge, type MapNode, mapPath } from './map-view'

export interface MapCanvasProps {
  nodes: MapNode[]
  edges: MapEdge[]
  trace?: string
  /** On a resource's page, a place leads to its own page, and the wheel scrolls. On the map's, it is focused, and zooms. */
  isEmbedded?: boolean
}

const NODE_TYPES = { place: PlaceCard, boundary: Boundary }
const EDGE_TYPES = { flow: FlowLine }
const FIT = { padding: '20px', maxZoom: 1 } as const
/** A whole neighbourhood would be too small to read on a phone, so there it opens around its focus. */
const NARROW = '(width < 40rem)'
const LEGIBLE_ZOOM = 0.7
/** With more edges than this, they stay faint until the pointer picks a place. */
const MOST_PLAIN_EDGES = 60

function placed({ x, y, width, height }: Box): Pick<Node, 'position' | 'width' | 'height'> {
  return { position: { x: x - width / 2, y: y - height / 2 }, width, height }
}

function ZoomButtons(): ReactNode {
  const { zoomIn, zoomOut, fitView } = useReactFlow()
  const buttons = [
    ['Zoom in', Plus, () => zoomIn()],
    ['Zoom out', Minus, () => zoomOut()],
    ['Fit the map', Maximize, () => fitView(FIT)],
  ] as const
  return (
    <Panel position="bottom-right" className="flex gap-1">
      {buttons.map(([label, Icon, act]) => (
        <Button key={label} isSmall aria-label={label} title={label} onClick={act}>
          <Icon />
        </Button>
      ))}
    </Panel>
  )
}

export default function MapCanvas({ nodes, edges, trace, isEmbedded }: MapCanvasProps): ReactNode {
  const [pointedAt, setPointedAt] = useState<string>()
  const layout = useMemo(() => layOut(nodes, edges), [nodes, edges])

  const focus = matchMedia(NARROW).matches && nodes.find(({ isFocus }) => isFocus)

  const drawnNodes = useMemo(
    (): (PlaceNode | BoundaryNode)[] => [
      ...Array.from(layout.groups, ([name, box]): BoundaryNode => ({
        id: `Boundary/${name}`,
        type: 'boundary',
        data: { name },
        zIndex: -1,
        ...placed(box),
      })),
      ...nodes.map((place): PlaceNode => {
        const href =
          place.page && (isEmbedded || place.isFocus ? pagePath(place.page) : mapPath({ focus: place.page, trace }))
        const data = { place, href, isDimmed: trace !== undefined && !place.isLit }
        return { id: place.id, type: 'place', data, ...placed(layout.nodes.get(place.id) as Box) }
      }),
    ],
    [layout, nodes, trace, isEmbedded],
  )

  const drawnEdges = useMemo(() => {
    const isSparse = edges.filter(({ isLit }) => isLit || !trace).length <= MOST_PLAIN_EDGES
    const emphasisOf = ({ from, to, isLit }: MapEdge): 'faint' | 'plain' | 'strong' => {
      if (pointedAt) return from === pointedAt || to === pointedAt ? 'strong' : 'faint'
      return (trace ? isLit : true) && isSparse ? 'plain' : 'faint'
    }
    return edges.map((flow, index): FlowEdge => ({
      id: String(index),
      type: 'flow',
      source: flow.from,
      target: flow.to,
      data: { flow, path: layout.paths[index] ?? '', emphasis: emphasisOf(flow) },
    }))
  }, [layout, edges, trace, pointedAt])

  return (
    <ReactFlow
      // Other places need another viewport.
      key={nodes.map(({ id }) => id).join()}
      aria-label="Map"
      nodes={drawnNodes}
      edges={drawnEdges}
      nodeTypes={NODE_TYPES}
      edgeTypes={EDGE_TYPES}
      fitView
      fitViewOptions={focus ? { nodes: [focus], maxZoom: LEGIBLE_ZOOM } : FIT}
      minZoom={0.1}
      nodesDraggable={false}
      nodesConnectable={false}
      nodesFocusable={false}
      edgesFocusable={false}
      elementsSelectable={false}
      zoomOnScroll={!isEmbedded}
      preventScrolling={!isEmbedded}
      proOptions={{ hideAttribution: true }}
      onNodeMouseEnter={(_, { id, type }) => setPointedAt(type === 'place' ? id : undefined)}
      onNodeMouseLeave={() => setPointedAt(undefined)}
      onNodeClick={() => setPointedAt(undefined)}
    >
      <Arrowheads />
      <Background gap={20} color="var(--color-control)" bgColor="var(--color-page)" />
      <ZoomButtons />
    </ReactFlow>
  )
}
