import type { ReactNode } from 'react'
import type { MapEdge } from './map-view'

type Emphasis = 'faint' | 'plain' | 'strong'

const STROKES = { plain: 'text-muted', crossing: 'text-warn', lit: 'text-accent' }
/** With more flows than this, they stay faint until the pointer picks a place. */
const MOST_PLAIN_FLOWS = 60

/** How each of a map's flows stands out. */
export function emphasisAmong(edges: MapEdge[], trace?: string, pointedAt?: string): (flow: MapEdge) => Emphasis {
  const matters = ({ isLit }: MapEdge): boolean => Boolean(isLit) || !trace
  const isSparse = edges.filter(matters).length <= MOST_PLAIN_FLOWS
  return (flow) => {
    if (pointedAt) return flow.from === pointedAt || flow.to === pointedAt ? 'strong' : 'faint'
    return matters(flow) && isSparse ? 'plain' : 'faint'
  }
}

export function FlowLine({ flow, path, emphasis }: { flow: MapEdge; path: string; emphasis: Emphasis }): ReactNode {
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
