import { type Edge, type EdgeProps, Handle, type Node, type NodeProps, Position } from '@xyflow/react'
import { clsx } from 'clsx'
import type { ReactNode } from 'react'
import { Link } from '@/components/ui/link'
import { CARD_HEIGHT } from './geometry'
import type { MapEdge, MapNode } from './map-view'
import { PLACE_ICONS } from './place-looks'

export type PlaceNode = Node<{ place: MapNode; href?: string; isDimmed: boolean }, 'place'>
export type BoundaryNode = Node<{ name: string }, 'boundary'>
export type FlowEdge = Edge<{ flow: MapEdge; path: string; emphasis: 'faint' | 'plain' | 'strong' }, 'flow'>

const STROKES = { plain: 'text-muted', crossing: 'text-warn', lit: 'text-accent' }

export function PlaceCard({ data: { place, href, isDimmed }, height }: NodeProps<PlaceNode>): ReactNode {
  const { kind, name, note, domain, group, isFocus, isLit } = place
  const Icon = PLACE_ICONS[kind]
  const className = clsx(
    'flex size-full items-center gap-2 border px-3 text-left',
    kind.endsWith('channel') ? 'rounded-full' : 'rounded-lg',
    isLit ? 'bg-accent-soft border-accent' : isDimmed ? 'text-muted bg-subtle' : 'bg-raised border-control shadow-xs',
    isFocus && 'outline-accent outline-2 outline-offset-2',
    href && 'hover:border-accent',
  )
  const content = (
    <>
      <Icon className={isLit || (kind === 'service' && !isDimmed) ? 'text-accent' : 'text-muted'} />
      <span className="min-w-0">
        <span className="block truncate text-sm/4 font-medium">{name}</span>
        <span hidden={height !== CARD_HEIGHT} className="text-muted block truncate text-xs">
          {kind === 'sink' ? 'sink' : kind === 'dead-letter channel' ? 'dead letters' : (!group && domain) || note}
        </span>
      </span>
    </>
  )
  return (
    <>
      {href ? (
        // The keyboard's way through the map is the list below it.
        <Link href={href} title={name} tabIndex={-1} draggable={false} className={className}>
          {content}
        </Link>
      ) : (
        <div className={className}>{content}</div>
      )}
      <Handle type="target" position={Position.Left} isConnectable={false} className="invisible" />
      <Handle type="source" position={Position.Right} isConnectable={false} className="invisible" />
    </>
  )
}

export function Boundary({ data: { name } }: NodeProps<BoundaryNode>): ReactNode {
  return (
    <div className="border-warn/50 bg-warn-soft/25 relative size-full rounded-xl border border-dashed">
      <span className="bg-page text-warn absolute -top-2.5 left-3 rounded px-1.5 text-xs/5 font-semibold">{name}</span>
    </div>
  )
}

export function FlowLine({ data }: EdgeProps<FlowEdge>): ReactNode {
  if (!data) return null
  const { flow, path, emphasis } = data
  const stroke = flow.isLit ? 'lit' : flow.crossesBoundary ? 'crossing' : 'plain'
  return (
    <path
      d={path}
      fill="none"
      stroke="currentColor"
      className={STROKES[stroke]}
      opacity={{ faint: 0.2, plain: 0.7, strong: 1 }[emphasis]}
      strokeWidth={Math.min(1 + Math.log2(flow.count) / 3, 3) + (emphasis === 'strong' ? 0.6 : 0.2)}
      strokeDasharray={flow.kind === 'dead-letters' ? '4 4' : undefined}
      markerEnd={`url(#arrow-${stroke})`}
    />
  )
}

export function Arrowheads(): ReactNode {
  return (
    <svg aria-hidden className="absolute size-0">
      {Object.entries(STROKES).map(([stroke, className]) => (
        <marker
          key={stroke}
          id={`arrow-${stroke}`}
          markerUnits="userSpaceOnUse"
          markerWidth={8}
          markerHeight={8}
          refX={8}
          refY={4}
          orient="auto"
        >
          <path d="M0,0 8,4 0,8z" fill="currentColor" className={className} />
        </marker>
      ))}
    </svg>
  )
}
