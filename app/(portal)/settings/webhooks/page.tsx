import type { Metadata } from 'next'
import type { ReactNode } from 'react'
import { DeliveriesPanel } from '@/components/settings/deliveries-panel'
import { WebhooksPanel } from '@/components/settings/webhooks-panel'
import { Callout } from '@/components/ui/callout'
import { load } from '@/lib/client/page-api'

export const metadata: Metadata = { title: 'Webhooks and email' }

export default async function WebhooksPage(): Promise<ReactNode> {
  const { webhooks, sendsEmail } = await load('GET /webhooks', {})
  return (
    <>
      <Callout tone="neutral">
        {sendsEmail
          ? 'Email is on.'
          : 'Email is off. To turn it on, start evseal with EVSEAL_SMTP_URL and EVSEAL_MAIL_FROM.'}
      </Callout>
      <WebhooksPanel webhooks={webhooks} />
      <DeliveriesPanel />
    </>
  )
}
