'use client'

import type { ReactNode } from 'react'
import { ResourceName } from '@/components/catalog/resource-name'
import { Button } from '@/components/ui/button'
import { ErrorNote } from '@/components/ui/callout'
import { Dialog } from '@/components/ui/dialog'
import { DialogEnd } from '@/components/ui/dialog-end'
import { Choice, Form } from '@/components/ui/form'
import { useAction } from '@/lib/client/hooks'
import { splitKey } from '@/lib/model/keys'
import type { Conflict, Resolution } from '@/lib/review/rebase'
import type { Proposal } from './proposal'

function Side({ text }: { text: string }): ReactNode {
  return (
    <span className="bg-subtle mt-1 block max-h-40 overflow-auto rounded-md border px-2 py-1 font-mono text-xs whitespace-pre-wrap">
      {text || '(nothing)'}
    </span>
  )
}

function ConflictChoice({
  conflict: { id, key, pointer, base, proposed, published, canKeepBoth },
}: {
  conflict: Conflict
}): ReactNode {
  const option = { type: 'radio', name: id, required: true }
  return (
    <fieldset className="min-w-0 space-y-2 rounded-lg border p-3 text-sm">
      <legend className="px-1 font-medium wrap-anywhere">
        <ResourceName of={splitKey(key)} />{' '}
        <span className="text-muted font-mono text-xs">{pointer.slice(1).replaceAll('/', '.')}</span>
      </legend>
      <p className="text-muted">
        It was <Side text={base} />
      </p>
      <Choice {...option} value="proposed">
        Keep this proposal&apos;s <Side text={proposed} />
      </Choice>
      <Choice {...option} value="published">
        Take what is published <Side text={published} />
      </Choice>
      {canKeepBoth && (
        <Choice {...option} value="both">
          Keep both, the published first
        </Choice>
      )}
    </fieldset>
  )
}

export function RebaseButton({ proposal: { id, revision } }: { proposal: Proposal }): ReactNode {
  const rebase = useAction('POST /proposals/:id/rebase')
  const resolve = useAction('POST /proposals/:id/rebase', rebase.reset)
  const conflicts = rebase.data?.conflicts ?? []
  return (
    <>
      <ErrorNote error={rebase.error} />
      <Button
        tone="primary"
        className="w-full"
        isBusy={rebase.isPending}
        onClick={() => rebase.mutate({ id, revision })}
      >
        Rebase
      </Button>
      {conflicts.length > 0 && (
        <Dialog
          title="Resolve conflicts"
          description="This proposal and a later publication changed the same things. Choosing makes you one of its authors."
          onClose={rebase.reset}
        >
          <Form
            onSubmit={({ text }) =>
              resolve.mutate({
                id,
                revision,
                resolutions: Object.fromEntries(
                  conflicts.map((conflict) => [conflict.id, text(conflict.id) as Resolution]),
                ),
              })
            }
          >
            {conflicts.map((conflict) => (
              <ConflictChoice key={conflict.id} conflict={conflict} />
            ))}
            <DialogEnd label="Finish the rebase" call={resolve} />
          </Form>
        </Dialog>
      )}
    </>
  )
}
