import type { Metadata } from 'next'
import type { ReactNode } from 'react'
import { RemovedPage } from '@/components/catalog/removed-page'
import { titleOf } from '@/components/catalog/resource-name'
import { ResourcePage } from '@/components/catalog/resource-page'
import { load, loadIfFound, loadMe, queryOf } from '@/lib/client/page-api'
import { can } from '@/lib/model/roles'
import { namedBy, type RouteProps } from '../route-params'
import { liveTabsOf, tabsOf } from './tabs'

export async function generateMetadata({ params }: RouteProps): Promise<Metadata> {
  return { title: titleOf(await namedBy(params)) }
}

export default async function NamedResourcePage({ params, searchParams }: RouteProps): Promise<ReactNode> {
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
