import type { Metadata } from 'next'
import type { ReactNode } from 'react'
import { loadImportChoices } from '@/components/import/import-choices'
import { ImportFlow } from '@/components/import/import-flow'
import { ImportPage } from '@/components/import/import-page'

export const metadata: Metadata = { title: 'Import' }

export default async function ImportFilesPage(): Promise<ReactNode> {
  return (
    <ImportPage source="files">
      <ImportFlow choices={await loadImportChoices()} />
    </ImportPage>
  )
}
