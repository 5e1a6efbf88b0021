'use client'

import type { ComponentProps, ReactNode } from 'react'
import { useChange } from '@/lib/client/hooks'
import { Button } from './button'
import { ErrorNote } from './callout'
import { DialogButton } from './dialog-button'

interface Confirmation {
  confirm: string
  onConfirm(): Promise<unknown>
}

function Confirm({ confirm, onConfirm, close }: Confirmation & { close(): void }): ReactNode {
  const change = useChange(onConfirm, close)
  return (
    <>
      <ErrorNote error={change.error} />
      <div className="flex justify-end gap-2">
        <Button onClick={close}>Cancel</Button>
        <Button tone="danger" isBusy={change.isPending} onClick={() => change.mutate(undefined)}>
          {confirm}
        </Button>
      </div>
    </>
  )
}

/** Asks before something that cannot be undone. */
export function ConfirmButton({
  confirm,
  onConfirm,
  ...dialog
}: Confirmation & Omit<ComponentProps<typeof DialogButton>, 'children'>): ReactNode {
  return (
    <DialogButton {...dialog}>
      {(close) => <Confirm confirm={confirm} onConfirm={onConfirm} close={close} />}
    </DialogButton>
  )
}
