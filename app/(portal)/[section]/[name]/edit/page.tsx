import type { Metadata } from 'next'
import { notFound } from 'next/navigation'
import type { ReactNode } from 'react'
import { Editor } from '@/components/editor/editor'
import { load, loadMe, queryOf, type SearchParams } from '@/lib/client/page-api'
import { keyOf } from '@/lib/model/keys'
import { can } from '@/lib/model/roles'
import { namedBy, type RouteParams } from '../../route-params'

export async function generateMetadata({ params }: { params: RouteParams }): Promise<Metadata> {
  return { title: `Edit ${(await namedBy(params)).name}` }
}

export default async function EditPage({
  params,
  searchParams,
}: {
  params: RouteParams
  searchParams: SearchParams
}): Promise<ReactNode> {
  const named = await namedBy(params)
  const { proposal } = await queryOf(searchParams)
  const [me, start] = await Promise.all([loadMe(), load('GET /drafts/start', { ...named, proposal })])
  if (!start.published && !start.proposed) notFound()
  const hasHistory = start.published?.resource.kind === 'Schema'
  const history = hasHistory ? await load('GET /schemas/:name/history', { name: named.name }) : undefined
  const draftName = `edit.${me.id}.${start.proposal?.id ?? ''}.${keyOf(named)}`
  return (
    <Editor
      key={draftName}
      draftName={draftName}
      subject={{ ...named, ...start, history }}
      maySend={can(me, 'propose')}
    />
  )
}
