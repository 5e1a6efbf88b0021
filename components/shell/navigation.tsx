'use client'

import { clsx } from 'clsx'
import {
  Activity,
  Bell,
  GitPullRequest,
  Inbox,
  type LucideIcon,
  ScrollText,
  Settings,
  Upload,
  Waypoints,
} from 'lucide-react'
import { usePathname } from 'next/navigation'
import type { ReactNode } from 'react'
import { KIND_LOOKS } from '@/components/catalog/kinds'
import { Link } from '@/components/ui/link'
import type { Output } from '@/lib/client/api-client'
import type { Kind } from '@/lib/model/keys'
import { SECTIONS } from '@/lib/model/page-paths'
import { can } from '@/lib/model/roles'

export type Me = Output<'GET /me'>

interface Destination {
  label: string
  href: string
  icon: LucideIcon
  count?: number
}

const listOf = (kind: Kind): Destination => ({
  label: KIND_LOOKS[kind].plural,
  href: `/${SECTIONS[kind]}`,
  icon: KIND_LOOKS[kind].icon,
})

export function destinationsFor(me: Me): [heading: string, Destination[]][] {
  return [
    [
      '',
      [
        { label: 'Home', href: '/', icon: Inbox },
        { label: 'Proposals', href: '/proposals', icon: GitPullRequest },
        { label: 'Notifications', href: '/notifications', icon: Bell, count: me.unread },
      ],
    ],
    [
      'Catalog',
      [
        { label: 'Map', href: '/map', icon: Waypoints },
        ...(['Event', 'Schema', 'Channel', 'Service', 'Domain', 'Broker', 'Source', 'Team'] as const).map(listOf),
      ],
    ],
    [
      'Governance',
      [
        { label: 'Health', href: '/health', icon: Activity },
        ...(['Policy', 'MigrationPlan', 'Waiver'] as const).map(listOf),
        { label: 'Audit', href: '/audit', icon: ScrollText },
      ],
    ],
    [
      'Manage',
      [
        ...(can(me, 'administer') ? [{ label: 'Import', href: '/import', icon: Upload }] : []),
        { label: 'Settings', href: '/settings', icon: Settings },
      ],
    ],
  ]
}

export function Navigation({ me, onNavigate }: { me: Me; onNavigate?(): void }): ReactNode {
  const section = `/${usePathname().split('/')[1]}`
  return (
    <nav aria-label="Main" className="min-h-0 flex-1 space-y-3 overflow-y-auto px-3 py-1">
      {destinationsFor(me).map(([heading, destinations]) => (
        <div key={heading}>
          {heading && <p className="text-muted px-2 pb-1 text-xs font-medium">{heading}</p>}
          {destinations.map(({ label, href, icon: Icon, count }) => (
            <Link
              key={href}
              href={href}
              onClick={onNavigate}
              aria-current={href === section ? 'page' : undefined}
              className={clsx(
                'hover:bg-hover flex h-7 items-center gap-2.5 rounded-md px-2 text-sm',
                href === section && 'bg-hover font-medium',
              )}
            >
              <Icon className={href === section ? 'text-accent' : 'text-muted'} />
              {label}
              {!!count && (
                <span className="bg-accent-soft text-accent ml-auto rounded-full px-1.5 text-xs font-medium tabular-nums">
                  {count}
                </span>
              )}
            </Link>
          ))}
        </div>
      ))}
    </nav>
  )
}
