import '@xyflow/react/dist/base.css'
import {
  Background,
  type Edge,
  type EdgeProps,
  Handle,
  type Node,
  type NodeProps,
  Panel,
  Position,
  ReactFlow,
  useReactFlow,
} from '@xyflow/react'
import { Maximize, Minus, Plus } from 'lucide-react'
import { type ComponentProps, type ReactNode, useMemo, useState } from 'react'
import { Button } from '@/components/ui/button'
import { Arrowheads, emphasisAmong, FlowLine } from './flow-line'
import { type Box, CARD_HEIGHT } from './geometry'
import { layOut } from './layout'
import type { DrawingProps, MapNode, MapSetting } from './map-view'
import { Boundary, PlaceCard } from './place-card'

type PlaceNode = Node<{ place: MapNode; isSlim: boolean; setting: MapSetting }, 'place'>
type BoundaryNode = Node<{ name: string }, 'boundary'>
type FlowEdge = Edge<ComponentProps<typeof FlowLine>, 'flow'>

const NODE_TYPES = {
  place: ({ data }: NodeProps<PlaceNode>) => (
    <>
      <PlaceCard place={data.place} isSlim={data.isSlim} {...data.setting} />
      <Handle type="target" position={Position.Left} isConnectable={false} className="invisible" />
      <Handle type="source" position={Position.Right} isConnectable={false} className="invisible" />
    </>
  ),
  boundary: ({ data }: NodeProps<BoundaryNode>) => <Boundary {...data} />,
}
const EDGE_TYPES = { flow: ({ data }: EdgeProps<FlowEdge>) => data && <FlowLine {...data} /> }
const FIT = { padding: '20px', maxZoom: 1 } as const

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

/** The map on a plane that can be moved and zoomed. */
export function MapCanvas({ nodes, edges, trace, isEmbedded }: DrawingProps): ReactNode {
  const [pointedAt, setPointedAt] = useState<string>()
  const layout = useMemo(() => layOut(nodes, edges), [nodes, edges])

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
        const box = layout.nodes.get(place.id) as Box
        const data = { place, isSlim: box.height < CARD_HEIGHT, setting: { trace, isEmbedded } }
        return { id: place.id, type: 'place', data, ...placed(box) }
      }),
    ],
    [layout, nodes, trace, isEmbedded],
  )

  const drawnEdges = useMemo(() => {
    const emphasisOf = emphasisAmong(edges, trace, pointedAt)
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
      fitViewOptions={FIT}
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
