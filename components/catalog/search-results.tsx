import { Search, SearchX } from 'lucide-react'
import type { ReactNode } from 'react'
import { EmptyState } from '@/components/ui/empty-state'
import { Link } from '@/components/ui/link'
import { Panel } from '@/components/ui/panel'
import type { Output } from '@/lib/client/api-client'
import { keyOf } from '@/lib/model/keys'
import { counted } from '@/lib/model/prose'
import { KIND_LOOKS } from './kinds'
import { ResourceLink } from './resource-link'
import { fieldPath, searchPath } from './search-paths'
import { TagBadges } from './tag-badges'

type Results = Output<'GET /search'>

const EXAMPLES = [
  ['field:order_id', 'Whatever carries a field, also as orderId'],
  ['tag:pii kind:event', 'Events with personal data'],
  ['field:email tag:pii', 'That field, where it has that tag'],
  ['format:avro protocol:kafka', 'By schema format and protocol'],
  ['refund owner:payments', 'Words, within an owner: or a domain:'],
] as const

export function SearchHelp(): ReactNode {
  return (
    <Panel>
      <EmptyState icon={Search} title="Search names, descriptions and fields">
        <dl className="grid gap-x-6 gap-y-1.5 pt-3 text-left sm:w-max sm:grid-cols-[auto_auto]">
          {EXAMPLES.map(([q, meaning]) => (
            <div key={q} className="contents">
              <dt>
                <Link href={searchPath(q)} className="text-accent font-mono text-xs hover:underline">
                  {q}
                </Link>
              </dt>
              <dd className="max-sm:-mt-1.5">{meaning}</dd>
            </div>
          ))}
        </dl>
      </EmptyState>
    </Panel>
  )
}

function HitRow({ hit }: { hit: Results['hits'][number] }): ReactNode {
  const { kind, description, owner, fields, fieldCount } = hit
  return (
    <li className="space-y-1 px-4 py-3 text-sm">
      <div className="flex items-start justify-between gap-4">
        <ResourceLink to={keyOf(hit)} />
        <span className="text-muted shrink-0 text-xs/5 max-sm:sr-only">
          {[KIND_LOOKS[kind].label, owner].filter(Boolean).join(' · ')}
        </span>
      </div>
      {description && <p className="text-muted truncate pl-5">{description}</p>}
      {fields.map((field, index) => (
        <p key={index} className="ml-5 flex flex-wrap items-center gap-x-3 border-l-2 pl-2.5 wrap-anywhere">
          <Link
            href={fieldPath(hit, field)}
            className="hover:text-accent font-mono text-xs/6 font-semibold hover:underline"
          >
            {field.path}
          </Link>
          <span className="text-accent font-mono text-xs">{field.type}</span>
          <TagBadges tags={field.tags} />
          <span className="text-muted min-w-0 flex-1 basis-40 truncate">{field.description}</span>
        </p>
      ))}
      {fieldCount > fields.length && (
        <p className="text-muted pl-5 text-xs">and {counted(fieldCount - fields.length, 'more field')}</p>
      )}
    </li>
  )
}

export function SearchResults({ results: { hits, suggestion } }: { results: Results }): ReactNode {
  return (
    <Panel>
      {hits.length === 0 && (
        <EmptyState icon={SearchX} title="Nothing matches">
          {suggestion ? (
            <>
              Did you mean{' '}
              <Link href={searchPath(suggestion)} className="text-accent font-mono text-xs underline">
                {suggestion}
              </Link>
              ?
            </>
          ) : (
            'Try fewer words or filters. The filters are field:, tag:, kind:, owner:, domain:, format: and protocol:.'
          )}
        </EmptyState>
      )}
      <ul aria-label="Results" className="divide-y">
        {hits.map((hit) => (
          <HitRow key={keyOf(hit)} hit={hit} />
        ))}
      </ul>
    </Panel>
  )
}
