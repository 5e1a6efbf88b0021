import type { Metadata } from 'next'
import { notFound } from 'next/navigation'
import type { ReactNode } from 'react'
import { loadKnownNames } from '@/components/guides/known-names'
import type { SourceDraft } from '@/components/sources/use-source-draft'
import { Workbench } from '@/components/sources/workbench'
import { load, loadMe, queryOf } from '@/lib/client/page-api'
import { can } from '@/lib/model/roles'
import { namedBy, type RouteProps } from '../../route-params'

export async function generateMetadata({ params }: RouteProps): Promise<Metadata> {
  return { title: `Hit list of ${(await namedBy(params)).name}` }
}

export default async function HitListPage({ params, searchParams }: RouteProps): Promise<ReactNode> {
  const [{ kind, name }, query] = await Promise.all([namedBy(params), queryOf(searchParams)])
  if (kind !== 'Source') notFound()
  const [me, names, { published, proposed, proposal: asked }] = await Promise.all([
    loadMe(),
    loadKnownNames(),
    load('GET /drafts/start', { kind, name, proposal: query.proposal, yaml: 'no' }),
  ])
  const proposal = asked?.isOpen ? { id: asked.id, revision: asked.revision } : undefined
  const held = ((proposal && proposed) ?? published)?.resource
  const start: SourceDraft = {
    source: held?.kind === kind ? held : { kind, name, owner: names.myTeam || undefined },
    drafted: [],
    base: published?.digest ?? null,
    proposal,
  }
  const draftName = [proposal?.id, name].join('.')
  return (
    <Workbench
      key={draftName}
      draftName={draftName}
      start={start}
      names={names}
      mayAllowHosts={can(me, 'administer')}
    />
  )
}
