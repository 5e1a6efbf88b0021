'use client'

import type { ComponentProps, ReactNode } from 'react'
import { useChange } from '@/lib/client/hooks'
import { DialogButton } from './dialog-button'
import { DialogEnd } from './dialog-end'

interface Confirmation {
  confirm: string
  onConfirm(): Promise<unknown>
}

function Confirm({ confirm, onConfirm, close }: Confirmation & { close(): void }): ReactNode {
  const change = useChange(onConfirm, close)
  return <DialogEnd tone="danger" label={confirm} call={change} onClick={() => change.mutate(undefined)} />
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
