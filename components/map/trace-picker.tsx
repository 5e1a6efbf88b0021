import type { ReactNode } from 'react'
import { FilterForm, FilterSelect } from '@/components/ui/filter-form'
import { counted } from '@/lib/model/prose'
import type { MapQuery, MapView } from './map-view'

export function TracePicker({ choices, query }: { choices: MapView['choices']; query: MapQuery }): ReactNode {
  const { focus, open, trace } = query
  const tags = choices.tags.map(([tag]) => [`tag:${tag}`, `Every ${tag} field`])
  const fields = choices.fields.map(([path, count]) => [
    `field:${path}`,
    count > 1 ? `${path} (${counted(count, 'schema')})` : path,
  ])
  const isListed = [...tags, ...fields].some(([value]) => value === trace)
  if (tags.length === 0 && !trace) return null
  return (
    <FilterForm>
      <input type="hidden" name="focus" value={focus ?? ''} />
      <input type="hidden" name="open" value={open ?? ''} />
      <FilterSelect name="trace" aria-label="Trace a tagged field" value={trace}>
        <option value="">{trace ? 'Trace nothing' : 'Trace a tagged field…'}</option>
        {trace && !isListed && <option>{trace}</option>}
        {Object.entries({ Tags: tags, Fields: fields }).map(([label, options]) => (
          <optgroup key={label} label={label}>
            {options.map(([value, text]) => (
              <option key={value} value={value}>
                {text}
              </option>
            ))}
          </optgroup>
        ))}
      </FilterSelect>
    </FilterForm>
  )
}
