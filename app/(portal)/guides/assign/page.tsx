import type { Metadata } from 'next'
import type { ReactNode } from 'react'
import { AssignGuide } from '@/components/guides/assign-guide'
import { loadKnownNames } from '@/components/guides/known-names'
import { Page } from '@/components/ui/page'

export const metadata: Metadata = { title: 'Assign in bulk' }

export default async function AssignPage(): Promise<ReactNode> {
  return (
    <Page
      title="Assign owners and domains"
      lead="By name pattern, in one proposal. The teams that give and the team that takes all sign it."
    >
      <AssignGuide known={await loadKnownNames()} />
    </Page>
  )
}
