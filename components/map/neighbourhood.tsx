import { Waypoints } from 'lucide-react'
import type { ReactNode } from 'react'
import { ButtonLink } from '@/components/ui/button'
import type { ResourceKey } from '@/lib/model/keys'
import { MapPanel } from './map-panel'
import { mapPath, type MapView } from './map-view'

export function Neighbourhood({ of, map }: { of: ResourceKey; map: MapView }): ReactNode {
  const open = (
    <ButtonLink isSmall href={mapPath({ focus: of })}>
      <Waypoints />
      Open in the map
    </ButtonLink>
  )
  return <MapPanel title="Neighbourhood" map={map} actions={open} isEmbedded />
}
