import { SearchX } from 'lucide-react'
import type { Metadata } from 'next'
import type { ReactNode } from 'react'
import { ListActions } from '@/components/catalog/edit-actions'
import { KIND_LOOKS } from '@/components/catalog/kinds'
import { HEALTH_LABELS, ResourceFilters } from '@/components/catalog/resource-filters'
import { ResourceRows } from '@/components/catalog/resource-rows'
import { ButtonLink } from '@/components/ui/button'
import { EmptyState } from '@/components/ui/empty-state'
import { Page } from '@/components/ui/page'
import { Pagination } from '@/components/ui/pagination'
import { Panel } from '@/components/ui/panel'
import { load, loadMe, queryOf } from '@/lib/client/page-api'
import { SECTIONS, withQuery } from '@/lib/model/page-paths'
import { can } from '@/lib/model/roles'
import { namedBy, type RouteProps } from './route-params'

export async function generateMetadata({ params }: RouteProps): Promise<Metadata> {
  return { title: KIND_LOOKS[(await namedBy(params)).kind].plural }
}

export default async function ListPage({ params, searchParams }: RouteProps): Promise<ReactNode> {
  const { kind } = await namedBy(params)
  const { q, owner, domain, protocol, format, tag, page, ...query } = await queryOf(searchParams)
  const health = (Object.keys(HEALTH_LABELS) as (keyof typeof HEALTH_LABELS)[]).find((known) => known === query.health)
  const filters = { q, owner, domain, protocol, format, tag, health }
  const [me, { rows, total, matches, facets }] = await Promise.all([
    loadMe(),
    load('GET /resources/:kind', { kind, ...filters, page }),
  ])
  const path = `/${SECTIONS[kind]}`
  const { plural, icon, about } = KIND_LOOKS[kind]
  const create = can(me, 'propose') && (kind !== 'Policy' || total === 0) && <ListActions kind={kind} />

  return (
    <Page title={plural} lead={about} actions={create}>
      {total === 0 ? (
        <Panel>
          {kind === 'Policy' ? (
            <EmptyState
              icon={icon}
              title="The default policy applies"
              action={<ButtonLink href="/rules">See the rules</ButtonLink>}
            >
              Every rule is on, each change needs one approver of its owning team, and names that start with dev. are
              published without review.
            </EmptyState>
          ) : (
            <EmptyState
              icon={icon}
              title={`No ${plural.toLowerCase()} yet`}
              action={can(me, 'administer') && <ButtonLink href="/import">Import files</ButtonLink>}
            />
          )}
        </Panel>
      ) : (
        <>
          <ResourceFilters key={kind} facets={facets} query={filters} />
          <Panel>
            {rows.length === 0 && (
              <EmptyState
                icon={SearchX}
                title="Nothing matches these filters"
                action={<ButtonLink href={path}>Clear filters</ButtonLink>}
              />
            )}
            <ResourceRows rows={rows} />
          </Panel>
          <Pagination page={page} total={matches} hrefOf={(number) => withQuery(path, { ...filters, page: number })} />
        </>
      )}
    </Page>
  )
}
