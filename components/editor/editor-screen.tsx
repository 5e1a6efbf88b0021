import { notFound } from 'next/navigation'
import type { ReactNode } from 'react'
import { load, loadMe } from '@/lib/client/page-api'
import { dayOf } from '@/lib/model/day'
import { toMilliseconds } from '@/lib/model/duration'
import type { Kind } from '@/lib/model/keys'
import { can } from '@/lib/model/roles'
import { FORMAT_NAMES } from '@/lib/model/schema-terms'
import type { Subject } from './documents'
import { Editor } from './editor'
import { templateOf } from './templates'

interface EditorScreenProps {
  kind: Kind
  /** Absent for a new resource. */
  name?: string
  query: Record<string, string | undefined>
}

const inThreeMonths = (): string => dayOf(new Date(Date.now() + toMilliseconds('90d')))

export async function EditorScreen({ kind, name, query }: EditorScreenProps): Promise<ReactNode> {
  const [me, start] = await Promise.all([loadMe(), load('GET /drafts/start', { kind, name, proposal: query.proposal })])
  const { published, proposal } = start
  // Under a proposal it opens even so, since a draft may be waiting for a resource that has left the proposal.
  if (name !== undefined && !published && !proposal) notFound()

  const format = FORMAT_NAMES.find((known) => known === query.format) ?? 'avro'
  const subject: Subject = {
    kind,
    name,
    ...(proposal?.isOpen ? start : { published, closedProposal: proposal?.id }),
    template: published ? undefined : templateOf(kind, { name, format, owner: me.teams[0], deadline: inThreeMonths() }),
    history:
      published?.resource.kind === 'Schema'
        ? await load('GET /schemas/:name/history', { name: published.resource.name })
        : undefined,
    format,
  }
  const draftName = [proposal?.id, kind, name === undefined ? format : `/${name}`].join('.')
  return <Editor key={draftName} draftName={draftName} subject={subject} maySend={can(me, 'propose')} />
}
