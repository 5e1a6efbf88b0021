import type { Metadata } from 'next'
import type { ReactNode } from 'react'
import { loadImportChoices } from '@/components/import/import-choices'
import { ImportPage } from '@/components/import/import-page'
import { RegistryForm } from '@/components/import/registry-form'
import { RegistryImport } from '@/components/import/registry-import'
import { load, queryOf, type SearchParams } from '@/lib/client/page-api'

export const metadata: Metadata = { title: 'Import a registry' }

export default async function ImportRegistryPage({ searchParams }: { searchParams: SearchParams }): Promise<ReactNode> {
  const [choices, { connection: name, url }] = await Promise.all([loadImportChoices(), queryOf(searchParams)])
  const { connections } = await load('GET /connections', {})
  const chosen = connections.find((connection) => connection.url === url)
  const earlier = chosen?.wasImported ? await load('GET /connections/:name/import', { name: chosen.name }) : chosen
  return (
    <ImportPage source="registry">
      {name ? (
        <RegistryImport name={name} rendered={await load('GET /connections/:name/import', { name })} />
      ) : (
        <RegistryForm key={url} choices={choices} earlier={earlier} />
      )}
    </ImportPage>
  )
}
