'use client'

import dynamic from 'next/dynamic'
import type { ReactNode } from 'react'
import { DialogButton } from '@/components/ui/dialog-button'
import { Skeleton } from '@/components/ui/skeleton'
import { Unanswered } from '@/components/ui/unanswered'
import { useApi } from '@/lib/client/hooks'
import type { Named } from '@/lib/model/keys'

const loading = (): ReactNode => <Skeleton label="Loading the details" />
const DetailsForm = dynamic(async () => (await import('./details-form')).DetailsForm, { loading })

function Details({ kind, name }: Named): ReactNode {
  const subject = useApi('GET /resources/:kind/:name', { kind, name }, { gcTime: 0, refetchOnWindowFocus: false })
  const held = subject.data?.resource
  const schemaName = held?.kind === 'Event' ? held.schema : held?.kind === 'Schema' ? name : undefined
  const { data, isLoading } = useApi(
    'GET /resources/:kind/:name',
    { kind: 'Schema', name: schemaName ?? '' },
    { enabled: !!schemaName, gcTime: 0, refetchOnWindowFocus: false },
  )
  if (!subject.data) return <Unanswered query={subject} label="Loading the details" />
  if (isLoading) return loading()
  const schema = data?.resource.kind === 'Schema' ? { resource: data.resource, digest: data.digest } : undefined
  return <DetailsForm subject={subject.data} schema={schema} />
}

/** Description, owner and tags, edited on the resource's own page. */
export function EditDetailsButton({ kind, name }: Named): ReactNode {
  return (
    <DialogButton label="Edit details" description="Like any change, this becomes a proposal.">
      <Details kind={kind} name={name} />
    </DialogButton>
  )
}
