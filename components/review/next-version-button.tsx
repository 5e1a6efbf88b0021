'use client'

import { Route } from 'lucide-react'
import type { ReactNode } from 'react'
import { Button } from '@/components/ui/button'
import { ErrorNote } from '@/components/ui/callout'
import { api, useChange } from '@/lib/client/hooks'
import type { ResourceKey } from '@/lib/model/keys'
import type { Proposal } from './proposal'

/** Replaces a proposal's breaking edit with the same schema on its channel's next version. */
export function NextVersionButton({
  proposal: { id, revision },
  schemaKey: key,
}: {
  proposal: Proposal
  schemaKey: ResourceKey
}): ReactNode {
  const draft = useChange(async () => {
    const schema = (await api('GET /proposals/:id/files', { id, key })).files[0]?.after?.resource
    if (schema?.kind !== 'Schema')
      throw new Error('This schema breaks through one that it refers to. Start from that one.')
    const { resources } = await api('POST /drafts/next-version', { schema })
    await api('POST /proposals/:id/revisions', {
      id,
      revision,
      drop: [key],
      edits: resources.map((resource) => ({ resource })),
    })
  })
  return (
    <>
      <Button isSmall isBusy={draft.isPending} onClick={() => draft.mutate(undefined)}>
        <Route />
        Move it to a new channel version
      </Button>
      <ErrorNote error={draft.error} />
    </>
  )
}
