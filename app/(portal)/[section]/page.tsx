import type { Metadata } from 'next'
import type { ReactNode } from 'react'
import { KIND_LOOKS } from '@/components/catalog/kinds'
import { HEALTH_LABELS, ResourceFilters, ResourceList } from '@/components/catalog/resource-list'
import { ListActions } from '@/components/guides/edit-actions'
import { ButtonLink } from '@/components/ui/button'
import { EmptyState } from '@/components/ui/empty-state'
import { Page } from '@/components/ui/page'
import { Pagination } from '@/components/ui/pagination'
import { Panel } from '@/components/ui/panel'
import { load, loadMe, queryOf, type SearchParams } from '@/lib/client/page-api'
import { SECTIONS, withQuery } from '@/lib/model/page-paths'
import { can } from '@/lib/model/roles'
import { namedBy, type RouteParams } from './route-params'

export async function generateMetadata({ params }: { params: RouteParams }): Promise<Metadata> {
  return { title: KIND_LOOKS[(await namedBy(params)).kind].plural }
}

export default async function ListPage({
  params,
  searchParams,
}: {
  params: RouteParams
  searchParams: SearchParams
}): Promise<ReactNode> {
  const { kind } = await namedBy(params)
  const { q, owner, domain, protocol, format, tag, page, ...query } = await queryOf(searchParams)
  const health = (Object.keys(HEALTH_LABELS) as (keyof typeof HEALTH_LABELS)[]).find((known) => known === query.health)
  const filters = { q, owner, domain, protocol, format, tag, health }
  const [me, { rows, total, matches, facets }] = await Promise.all([
    loadMe(),
    load('GET /resources/:kind', { kind, ...filters, page }),
  ])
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
          <ResourceList rows={rows} />
          <Pagination
            page={page}
            total={matches}
            hrefOf={(number) => withQuery(`/${SECTIONS[kind]}`, { ...filters, page: number })}
          />
        </>
      )}
    </Page>
  )
}
