'use client'

import dynamic from 'next/dynamic'
import type { ReactNode } from 'react'
import { Skeleton } from '@/components/ui/skeleton'
import { useMedia } from '@/lib/client/use-media'
import type { DrawingProps } from './map-view'

const ROOM_FOR_A_PLANE = '(width >= 40rem)'
const FEW_PLACES = 8

// The graph libraries load only where a map is shown.
const loading = (): ReactNode => <Skeleton label="Loading the map" />
const MapCanvas = dynamic(async () => (await import('./map-canvas')).MapCanvas, { ssr: false, loading })
const MapColumn = dynamic(async () => (await import('./map-column')).MapColumn, { ssr: false, loading })

export function MapDrawing(props: DrawingProps): ReactNode {
  const { nodes, isEmbedded } = props
  const hasRoom = useMedia(ROOM_FOR_A_PLANE)
  const embeddedHeight = nodes.length > FEW_PLACES ? 'sm:h-[28rem]' : 'sm:h-64'
  return (
    <div className={isEmbedded ? embeddedHeight : 'sm:h-[max(24rem,100dvh-13.5rem)]'}>
      {hasRoom ? <MapCanvas {...props} /> : <MapColumn {...props} />}
    </div>
  )
}
