import type { ReactNode } from 'react'
import { FilterForm, FilterInput, FilterSelect } from '@/components/ui/filter-form'
import { Options } from '@/components/ui/form'
import { FORMAT_LABELS } from '@/lib/formats/format-labels'
import type { Output } from '@/lib/client/api-client'
import type { FormatName } from '@/lib/model/schema-terms'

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
  facets: Output<'GET /resources/:kind'>['facets']
  query: Record<string, string | undefined>
}): ReactNode {
  return (
    <FilterForm>
      <FilterInput
        name="q"
        aria-label="Filter by name"
        placeholder="Filter by name"
        value={query.q}
        className="w-full sm:w-auto sm:max-w-72 sm:min-w-40 sm:flex-1"
      />
      {Object.entries(facets)
        .filter(([facet, values]) => values.length > (facet === 'tag' ? 0 : 1) || query[facet])
        .map(([facet, values]) => (
          <FilterSelect key={facet} name={facet} aria-label={facet} value={query[facet]} className="max-sm:grow">
            <option value="">Any {facet}</option>
            {values.map(([value, count]) => (
              <option key={value} value={value}>
                {labelOf(facet, value)} ({count})
              </option>
            ))}
          </FilterSelect>
        ))}
      <FilterSelect name="health" aria-label="health" value={query.health} className="max-sm:grow">
        <option value="">Any health</option>
        <Options labels={HEALTH_LABELS} />
      </FilterSelect>
    </FilterForm>
  )
}
