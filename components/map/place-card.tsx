import { clsx } from 'clsx'
import { ArchiveX, Box, Database, Layers, type LucideIcon, Radio } from 'lucide-react'
import type { ReactNode } from 'react'
import { Link } from '@/components/ui/link'
import { pagePath } from '@/lib/model/page-paths'
import { type MapNode, mapPath, type MapSetting } from './map-view'

const ICONS: Record<MapNode['kind'], LucideIcon> = {
  domain: Layers,
  service: Box,
  channel: Radio,
  'dead-letter channel': ArchiveX,
  sink: Database,
}

interface PlaceCardProps extends MapSetting {
  place: MapNode
  /** It has room for its name alone. */
  isSlim?: boolean
}

/** It fills the box that it is put in. */
export function PlaceCard({ place, isSlim, trace, isEmbedded }: PlaceCardProps): ReactNode {
  const { kind, name, note, domain, group, page, isFocus, isLit } = place
  const Icon = ICONS[kind]
  const isDimmed = trace !== undefined && !isLit
  const href = page && (isEmbedded || isFocus ? pagePath(page) : mapPath({ focus: page, trace }))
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
        <span hidden={isSlim} className="text-muted block truncate text-xs">
          {kind === 'sink' ? 'sink' : kind === 'dead-letter channel' ? 'dead letters' : (!group && domain) || note}
        </span>
      </span>
    </>
  )
  return href ? (
    // The keyboard's way through the map is the list below it.
    <Link href={href} title={name} tabIndex={-1} draggable={false} className={className}>
      {content}
    </Link>
  ) : (
    <div className={className}>{content}</div>
  )
}

export function Boundary({ name }: { name: string }): ReactNode {
  return (
    <div className="border-warn/50 bg-warn-soft/25 relative size-full rounded-xl border border-dashed">
      <span className="bg-page text-warn absolute -top-2.5 left-3 max-w-4/5 truncate rounded px-1.5 text-xs/5 font-semibold">
        {name}
      </span>
    </div>
  )
}
