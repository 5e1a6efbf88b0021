import type { Metadata } from 'next'
import type { ReactNode } from 'react'
import { ResourceLink } from '@/components/catalog/resource-link'
import { ConsumeGuide } from '@/components/guides/consume-guide'
import { loadKnownNames } from '@/components/guides/known-names'
import { Callout } from '@/components/ui/callout'
import { Page } from '@/components/ui/page'
import { load, queryOf, type SearchParams } from '@/lib/client/page-api'

export const metadata: Metadata = { title: 'Consume an event' }

export default async function ConsumePage({ searchParams }: { searchParams: SearchParams }): Promise<ReactNode> {
  const { event = '' } = await queryOf(searchParams)
  const [known, { channels, schema }] = await Promise.all([
    loadKnownNames(),
    load('GET /events/:name', { name: event }),
  ])
  const fields = schema === undefined ? [] : (await load('GET /schemas/:name', { name: schema })).fields
  const offered = [...new Map(fields.map(({ path, tags }) => [path, { path, tags }])).values()]
  return (
    <Page
      title="Consume this event"
      crumb={<ResourceLink to={`Event/${event}`} />}
      lead="A declared consumer is told of every change, and asked before one that would hurt it."
    >
      {channels.length > 0 ? (
        <ConsumeGuide known={known} event={event} channels={channels.map(({ name }) => name)} fields={offered} />
      ) : (
        <Callout tone="warn">No channel carries this event yet, so there is nothing to consume.</Callout>
      )}
    </Page>
  )
}
