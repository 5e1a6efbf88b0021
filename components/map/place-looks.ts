import { ArchiveX, Box, Database, Layers, type LucideIcon, Radio } from 'lucide-react'
import type { MapNode } from './map-view'

export const PLACE_ICONS: Record<MapNode['kind'], LucideIcon> = {
  domain: Layers,
  service: Box,
  channel: Radio,
  'dead-letter channel': ArchiveX,
  sink: Database,
}
