import { SearchX } from 'lucide-react'
import type { ReactNode } from 'react'
import { Badge } from '@/components/ui/badge'
import { EmptyState } from '@/components/ui/empty-state'
import { FilterForm } from '@/components/ui/filter-form'
import { Input, Select } from '@/components/ui/form'
import { Link } from '@/components/ui/link'
import { Panel } from '@/components/ui/panel'
import { FORMAT_LABELS } from '@/lib/formats/format-labels'
import type { Output } from '@/lib/client/api-client'
import { keyOf } from '@/lib/model/keys'
import { pagePath } from '@/lib/model/page-paths'
import type { FormatName } from '@/lib/model/schema-terms'
import { TagBadges } from './tag-badges'

type Listing = Output<'GET /resources/:kind'>

export const HEALTH_LABELS = {
  failing: 'Failing',
  drift: 'Drifted',
  baseline: 'In the baseline',
  waived: 'Waived',
  advice: 'With advice',
  clean: 'No findings',
}

const labelOf = (facet: string, value: string): string =>
  facet === 'format' ? FORMAT_LABELS[value as FormatName] : value

export function ResourceFilters({
  facets,
  query,
}: {
  facets: Listing['facets']
  query: Record<string, string | undefined>
}): ReactNode {
  return (
    <FilterForm>
      <Input
        name="q"
        type="search"
        aria-label="Filter by name"
        placeholder="Filter by name"
        defaultValue={query.q}
        className="w-full sm:w-auto sm:max-w-72 sm:min-w-40 sm:flex-1"
      />
      {Object.entries(facets)
        .filter(([facet, values]) => values.length > (facet === 'tag' ? 0 : 1) || query[facet])
        .map(([facet, values]) => (
          <Select key={facet} name={facet} aria-label={facet} defaultValue={query[facet]} className="max-w-48">
            <option value="">Any {facet}</option>
            {values.map(([value, count]) => (
              <option key={value} value={value}>
                {labelOf(facet, value)} ({count})
              </option>
            ))}
          </Select>
        ))}
      <Select name="health" aria-label="health" defaultValue={query.health}>
        <option value="">Any health</option>
        {Object.entries(HEALTH_LABELS).map(([value, label]) => (
          <option key={value} value={value}>
            {label}
          </option>
        ))}
      </Select>
    </FilterForm>
  )
}

export function ResourceRows({ rows }: { rows: Listing['rows'] }): ReactNode {
  return (
    <ul className="divide-y">
      {rows.map(({ facets, lifecycle = 'active', version, ...row }) => (
        <li key={row.name}>
          <Link
            href={pagePath(keyOf(row))}
            className="hover:bg-subtle flex flex-wrap items-center gap-x-6 gap-y-1 px-4 py-2.5 text-sm -outline-offset-2"
          >
            <span className="min-w-0 flex-1 basis-72">
              <span className="block font-medium wrap-anywhere">{row.name}</span>
              {row.description && <span className="text-muted block truncate">{row.description}</span>}
            </span>
            <span className="flex flex-wrap items-center gap-1.5">
              {lifecycle !== 'active' && <Badge tone="warn">{lifecycle}</Badge>}
              <TagBadges tags={facets.tag} />
              {facets.protocol.map((protocol) => (
                <Badge key={protocol}>{protocol}</Badge>
              ))}
              {version !== undefined && facets.format[0] && (
                <Badge tone="accent">
                  {labelOf('format', facets.format[0])} v{version}
                </Badge>
              )}
            </span>
            {row.kind !== 'Team' && (
              <span className="text-muted truncate sm:w-28">{facets.owner[0] ?? 'No owner'}</span>
            )}
          </Link>
        </li>
      ))}
    </ul>
  )
}

export function ResourceList({ rows }: { rows: Listing['rows'] }): ReactNode {
  return (
    <Panel>
      {rows.length === 0 && <EmptyState icon={SearchX} title="Nothing matches these filters" />}
      <ResourceRows rows={rows} />
    </Panel>
  )
}
