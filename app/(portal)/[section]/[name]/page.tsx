import type { Metadata } from 'next'
import type { ReactNode } from 'react'
import type { ResourceView } from '@/components/catalog/common-facts'
import { EventOverview } from '@/components/catalog/event-overview'
import { ResourceOverview } from '@/components/catalog/resource-overview'
import { ResourcePage } from '@/components/catalog/resource-page'
import { SchemaOverview } from '@/components/catalog/schema-overview'
import { load, loadMe, queryOf, type SearchParams } from '@/lib/client/page-api'
import { can } from '@/lib/model/roles'
import { namedBy, type RouteParams } from '../route-params'

export async function generateMetadata({ params }: { params: RouteParams }): Promise<Metadata> {
  return { title: (await namedBy(params)).name }
}

async function overviewOf(
  view: ResourceView,
  query: Record<string, string | undefined>,
  mayEdit: boolean,
): Promise<ReactNode> {
  const { resource } = view
  const { name } = resource
  if (resource.kind === 'Schema') {
    return (
      <SchemaOverview
        view={view}
        schema={resource}
        shown={await load('GET /schemas/:name', { name, version: query.version })}
      />
    )
  }
  if (resource.kind !== 'Event') return <ResourceOverview view={view} />
  const usage = await load('GET /events/:name', { name, schema: query.schema })
  const schema = usage.schema === undefined ? undefined : await load('GET /schemas/:name', { name: usage.schema })
  return <EventOverview view={view} event={resource} usage={usage} schema={schema} mayEdit={mayEdit} />
}

export default async function NamedResourcePage({
  params,
  searchParams,
}: {
  params: RouteParams
  searchParams: SearchParams
}): Promise<ReactNode> {
  const query = await queryOf(searchParams)
  const [me, view] = await Promise.all([loadMe(), load('GET /resources/:kind/:name', await namedBy(params))])
  const mayEdit = can(me, 'propose')
  return (
    <ResourcePage view={view} tab={query.tab} mayEdit={mayEdit} overview={await overviewOf(view, query, mayEdit)} />
  )
}
