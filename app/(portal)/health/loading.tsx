import type { ReactNode } from 'react'
import { Page } from '@/components/ui/page'
import { Panel } from '@/components/ui/panel'
import { Skeleton } from '@/components/ui/skeleton'

export default function Loading(): ReactNode {
  return (
    <Page title="Health">
      <Panel>
        <Skeleton label="Checking the catalog" />
      </Panel>
    </Page>
  )
}
