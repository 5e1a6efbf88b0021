import type { Metadata } from 'next'
import type { ReactNode } from 'react'
import { RemovedPage } from '@/components/catalog/removed-page'
import { ResourcePage } from '@/components/catalog/resource-page'
import { load, loadIfFound, loadMe, queryOf, type SearchParams } from '@/lib/client/page-api'
import { can } from '@/lib/model/roles'
import { namedBy, type RouteParams } from '../route-params'
import { liveTabsOf, tabsOf } from './tabs'

export async function generateMetadata({ params }: { params: RouteParams }): Promise<Metadata> {
  return { title: (await namedBy(params)).name }
}

export default async function NamedResourcePage({
  params,
  searchParams,
}: {
  params: RouteParams
  searchParams: SearchParams
}): Promise<ReactNode> {
  const query = await queryOf(searchParams)
  const named = await namedBy(params)
  const [me, view] = await Promise.all([loadMe(), loadIfFound('GET /resources/:kind/:name', named)])
  if (!view) return <RemovedPage {...named} {...await load('GET /resources/:kind/:name/history', named)} />
  const mayEdit = can(me, 'propose')
  return (
    <ResourcePage
      view={view}
      tab={query.tab}
      mayEdit={mayEdit}
      ownTabs={[...tabsOf(view, query, mayEdit), ...liveTabsOf(view, query, mayEdit)]}
    />
  )
}
