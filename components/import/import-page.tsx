import type { ReactNode } from 'react'
import { Page } from '@/components/ui/page'
import { Tabs } from '@/components/ui/tabs'

const SOURCES = {
  files: {
    label: 'Files',
    href: '/import',
    lead: 'New names are added at once, marked as unreviewed. A change to anything that exists becomes a proposal.',
  },
  registry: {
    label: 'A live registry',
    href: '/import/registry',
    lead: 'From Confluent, Karapace or Apicurio. It is only read, and ids are kept, so stored messages still decode.',
  },
}

export function ImportPage({ source, children }: { source: keyof typeof SOURCES; children: ReactNode }): ReactNode {
  const tabs = Object.entries(SOURCES).map(([id, { label, href }]) => ({ label, href, isCurrent: id === source }))
  return (
    <Page title="Import" lead={SOURCES[source].lead}>
      <Tabs label="Import from" tabs={tabs} />
      {children}
    </Page>
  )
}
