import type { ReactNode } from 'react'
import { Badge } from '@/components/ui/badge'
import { Link } from '@/components/ui/link'
import { FORMAT_LABELS } from '@/lib/formats/format-labels'
import type { Output } from '@/lib/client/api-client'
import { keyOf } from '@/lib/model/keys'
import { pagePath } from '@/lib/model/page-paths'
import type { FormatName } from '@/lib/model/schema-terms'
import { ResourceName } from './resource-name'
import { TagBadges } from './tag-badges'

export function ResourceRows({ rows }: { rows: Output<'GET /resources/:kind'>['rows'] }): ReactNode {
  return (
    <ul className="divide-y">
      {rows.map(({ facets, lifecycle = 'active', version, ...row }) => (
        <li key={row.name}>
          <Link
            href={pagePath(keyOf(row))}
            className="hover:bg-subtle flex flex-wrap items-center gap-x-3 gap-y-1 px-4 sm:gap-x-6 py-2.5 text-sm -outline-offset-2"
          >
            <span className="min-w-0 flex-1 basis-72">
              <span className="block font-medium wrap-anywhere">
                <ResourceName of={row} />
              </span>
              {row.description && <span className="text-muted block truncate">{row.description}</span>}
            </span>
            <span className="flex flex-wrap items-center gap-1.5 empty:hidden">
              {lifecycle !== 'active' && <Badge tone="warn">{lifecycle}</Badge>}
              <TagBadges tags={facets.tag} />
              {facets.protocol.map((protocol) => (
                <Badge key={protocol}>{protocol}</Badge>
              ))}
              {version !== undefined && facets.format[0] && (
                <Badge tone="accent">
                  {FORMAT_LABELS[facets.format[0] as FormatName]} v{version}
                </Badge>
              )}
            </span>
            {row.kind !== 'Team' && (row.kind !== 'RegistryConfig' || facets.owner[0]) && (
              <span className="text-muted truncate sm:w-28">{facets.owner[0] ?? 'No owner'}</span>
            )}
          </Link>
        </li>
      ))}
    </ul>
  )
}
