import { clsx } from 'clsx'
import { CornerDownRight } from 'lucide-react'
import type { ReactNode } from 'react'
import { mapPath } from '@/components/map/map-view'
import { Link } from '@/components/ui/link'
import { MarkTarget } from '@/components/ui/mark-target'
import { Markdown } from '@/components/ui/markdown'
import { Nothing } from '@/components/ui/panel'
import type { Field } from '@/lib/formats/format'
import type { ResourceKey } from '@/lib/model/keys'
import { counted } from '@/lib/model/prose'

import { fieldAnchor } from './search-paths'
import { TagBadges } from './tag-badges'

const MOST_FIELDS = 1000
const MOST_SYMBOLS = 12

function columnsOf(hasUnits: boolean): string {
  return clsx(
    'grid gap-x-4 gap-y-1 px-4',
    hasUnits
      ? 'sm:grid-cols-[minmax(0,5fr)_minmax(0,4fr)_minmax(0,2fr)_minmax(0,10fr)]'
      : 'sm:grid-cols-[minmax(0,6fr)_minmax(0,4fr)_minmax(0,11fr)]',
  )
}

function FieldRow({ field, holder, hasUnits }: { field: Field; holder?: ResourceKey; hasUnits: boolean }): ReactNode {
  const { path, name, depth, type, required, nullable, unit, description, symbols, tags, deprecated } = field
  const presence = [required ? 'required' : 'optional', nullable && 'nullable', deprecated && 'deprecated']
    .filter(Boolean)
    .join(', ')
  return (
    <div
      role="row"
      id={fieldAnchor(path)}
      className={clsx(columnsOf(hasUnits), 'data-target:bg-accent-soft border-t py-2.5 wrap-anywhere')}
    >
      <div
        role="rowheader"
        className="flex gap-1"
        style={{ paddingLeft: `${Math.min(Math.max(depth - 1, 0), 6) * 0.875}rem` }}
      >
        {depth > 0 && <CornerDownRight className="text-muted mt-0.5 size-3" />}
        <div className="flex min-w-0 flex-wrap content-start gap-x-2 gap-y-1">
          <span title={path} className={clsx('font-mono text-xs/5 font-semibold', deprecated && 'line-through')}>
            {name}
          </span>
          {holder && tags.length > 0 ? (
            <Link
              href={mapPath({ focus: holder, trace: `field:${path}` })}
              title={`See where ${path} goes`}
              className="flex flex-wrap gap-1 hover:brightness-95"
            >
              <TagBadges tags={tags} />
            </Link>
          ) : (
            <TagBadges tags={tags} />
          )}
        </div>
      </div>
      <div role="cell" className="max-sm:flex max-sm:flex-wrap max-sm:items-baseline max-sm:gap-x-2">
        <div className="text-accent font-mono text-xs/5">{type}</div>
        <div className="text-muted text-xs">{presence}</div>
      </div>
      {hasUnits && (
        <div
          role="cell"
          className="font-mono text-xs/5 max-sm:before:text-muted max-sm:before:font-sans max-sm:before:content-['Unit_'] max-sm:empty:hidden"
        >
          {unit}
        </div>
      )}
      <div role="cell" className="space-y-1">
        {description ? <Markdown text={description} /> : <span className="text-muted">No description</span>}
        {symbols && (
          <p className="text-muted text-xs">
            One of <span className="font-mono">{symbols.slice(0, MOST_SYMBOLS).join(', ')}</span>
            {symbols.length > MOST_SYMBOLS && ` and ${symbols.length - MOST_SYMBOLS} more`}
          </p>
        )}
        {field.default !== undefined && field.default !== null && (
          <p className="text-muted text-xs">
            Defaults to <span className="font-mono">{JSON.stringify(field.default)}</span>
          </p>
        )}
      </div>
    </div>
  )
}

/** A grid and not a table element, so that each row can stack on a narrow screen. */
export function FieldTable({ fields, holder }: { fields: Field[]; holder?: ResourceKey }): ReactNode {
  if (fields.length === 0) return <Nothing>This schema has no fields.</Nothing>
  const hasUnits = fields.some(({ unit }) => unit)
  return (
    <>
      <div role="table" aria-label="Fields" className="text-sm max-sm:-mt-px">
        <div role="row" className={clsx(columnsOf(hasUnits), 'text-muted py-2 text-xs font-medium max-sm:sr-only')}>
          {['Field', 'Type', ...(hasUnits ? ['Unit'] : []), 'Description'].map((heading) => (
            <div key={heading} role="columnheader">
              {heading}
            </div>
          ))}
        </div>
        {fields.slice(0, MOST_FIELDS).map((field, index) => (
          <FieldRow key={index} field={field} holder={holder} hasUnits={hasUnits} />
        ))}
      </div>
      {fields.length > MOST_FIELDS && (
        <Nothing>The schema&apos;s text has {counted(fields.length - MOST_FIELDS, 'more field')}.</Nothing>
      )}
      <MarkTarget />
    </>
  )
}
