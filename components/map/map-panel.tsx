import { Waypoints } from 'lucide-react'
import type { ReactNode } from 'react'
import { EmptyState } from '@/components/ui/empty-state'
import { Panel } from '@/components/ui/panel'
import { counted } from '@/lib/model/prose'
import { MapDrawing } from './map-drawing'
import { MapList } from './map-list'
import type { MapSetting, MapView } from './map-view'

interface MapPanelProps extends MapSetting {
  map: MapView
  title?: string
  actions?: ReactNode
}

function Key({ className, children }: { className: string; children: ReactNode }): ReactNode {
  return (
    <span className="flex items-center gap-1.5">
      <span className={`w-5 border-t-2 ${className}`} />
      {children}
    </span>
  )
}

export function MapPanel({
  map: { nodes, edges, leftOut },
  title,
  actions,
  trace,
  isEmbedded,
}: MapPanelProps): ReactNode {
  if (nodes.length === 0) {
    return (
      <Panel title={title}>
        <EmptyState icon={Waypoints} title="Nothing to draw yet">
          The map shows channels, and the services that produce to them and consume from them.
        </EmptyState>
      </Panel>
    )
  }
  return (
    <Panel title={title} actions={actions}>
      <MapDrawing nodes={nodes} edges={edges} trace={trace} isEmbedded={isEmbedded} />
      <div className="text-muted flex flex-wrap gap-x-5 gap-y-1 border-t px-4 py-2 text-xs">
        <Key className="border-muted">Within a trust boundary</Key>
        <Key className="border-warn">Into another domain or network zone</Key>
        {edges.some(({ kind }) => kind === 'dead-letters') && (
          <Key className="border-muted border-dashed">Dead letters</Key>
        )}
        {trace && <Key className="border-accent">Carries the traced data</Key>}
        {leftOut > 0 && (
          <span className="text-warn ml-auto">
            {counted(leftOut, 'more place')} would not fit. Choose a place to see all around it.
          </span>
        )}
      </div>
      <MapList nodes={nodes} edges={edges} trace={trace} />
    </Panel>
  )
}
