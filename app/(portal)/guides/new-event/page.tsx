import type { Metadata } from 'next'
import type { ReactNode } from 'react'
import { loadKnownNames } from '@/components/guides/known-names'
import { NewEventGuide } from '@/components/guides/new-event-guide'
import { ButtonLink } from '@/components/ui/button'
import { Callout } from '@/components/ui/callout'
import { Page } from '@/components/ui/page'

export const metadata: Metadata = { title: 'New event' }

export default async function NewEventPage(): Promise<ReactNode> {
  const known = await loadKnownNames()
  return (
    <Page
      title="New event"
      lead="One proposal, with its schema, channel, dead-letter channel and producer."
      actions={<ButtonLink href="/new/events">Write YAML instead</ButtonLink>}
    >
      {known.brokers.length === 0 && (
        <Callout
          tone="warn"
          action={
            <ButtonLink isSmall href="/new/brokers">
              New broker
            </ButtonLink>
          }
        >
          An event travels on a broker, and the catalog has none yet.
        </Callout>
      )}
      <NewEventGuide known={known} />
    </Page>
  )
}
