import type { Metadata } from 'next'
import { cache, type ReactNode } from 'react'
import { ProposalPage } from '@/components/review/proposal-page'
import { load, queryOf, type SearchParams } from '@/lib/client/page-api'

type Params = Promise<{ id: string }>

const loadProposal = cache((id: string) => load('GET /proposals/:id', { id }))

export async function generateMetadata({ params }: { params: Params }): Promise<Metadata> {
  return { title: (await loadProposal((await params).id)).title }
}

export default async function NumberedProposalPage({
  params,
  searchParams,
}: {
  params: Params
  searchParams: SearchParams
}): Promise<ReactNode> {
  const proposal = await loadProposal((await params).id)
  return <ProposalPage key={proposal.id} rendered={proposal} query={await queryOf(searchParams)} />
}
