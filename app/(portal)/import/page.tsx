import type { Metadata } from 'next'
import type { ReactNode } from 'react'
import { ImportFlow } from '@/components/import/import-flow'
import { ImportPage, loadKnown } from '@/components/import/import-page'

export const metadata: Metadata = { title: 'Import' }

export default async function ImportFilesPage(): Promise<ReactNode> {
  return (
    <ImportPage source="files">
      <ImportFlow known={await loadKnown()} />
    </ImportPage>
  )
}
