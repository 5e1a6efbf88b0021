import type { Metadata } from 'next'
import type { ReactNode } from 'react'
import { KIND_LOOKS } from '@/components/catalog/kinds'
import { SearchHelp, SearchResults } from '@/components/catalog/search-results'
import { FilterForm, FilterInput } from '@/components/ui/filter-form'
import { Page } from '@/components/ui/page'
import { PAGE_SIZE, Pagination } from '@/components/ui/pagination'
import { type Tab, Tabs } from '@/components/ui/tabs'
import { load, queryOf, type SearchParams } from '@/lib/client/page-api'
import { type Kind, KINDS } from '@/lib/model/keys'
import { withQuery } from '@/lib/model/page-paths'

export const metadata: Metadata = { title: 'Search' }

export default async function SearchPage({ searchParams }: { searchParams: SearchParams }): Promise<ReactNode> {
  const { q = '', page, ...query } = await queryOf(searchParams)
  const kind = KINDS.find((known) => known === query.kind)
  const results = await load('GET /search', { q, kind, page, limit: PAGE_SIZE })
  const tabOf = (of: Kind | undefined, count: number): Tab => ({
    label: of ? KIND_LOOKS[of].plural : 'All',
    count,
    href: withQuery('/search', { q, kind: of }),
    isCurrent: of === kind,
  })
  const all = results.kinds.reduce((sum, [, count]) => sum + count, 0)

  return (
    <Page title="Search">
      <FilterForm>
        <FilterInput
          name="q"
          aria-label="Query"
          placeholder="Words, or filters such as field:order_id tag:pii"
          maxLength={200}
          autoFocus={!q}
          value={q}
          className="h-10! w-full text-base!"
        />
      </FilterForm>
      {all > 0 && (
        <Tabs
          label="Kinds"
          tabs={[tabOf(undefined, all), ...results.kinds.map(([of, count]) => tabOf(of as Kind, count))]}
        />
      )}
      {q.trim() ? <SearchResults results={results} /> : <SearchHelp />}
      <Pagination
        page={page}
        total={results.total}
        hrefOf={(number) => withQuery('/search', { q, kind, page: number })}
      />
    </Page>
  )
}
