'use client'

import { Dialog } from 'radix-ui'
import type { ComponentProps, ReactNode } from 'react'
import { Button, buttonClass } from './button'
import { ErrorNote } from './callout'

interface DialogEndProps extends ComponentProps<typeof Button> {
  label: string
  call?: { error: Error | null; isPending: boolean }
}

/** Why the call failed, Cancel, any other buttons, and the one that submits the dialog's form. */
export function DialogEnd({ label, call, children, ...button }: DialogEndProps): ReactNode {
  return (
    <>
      <ErrorNote error={call?.error} />
      <div className="flex flex-wrap justify-end gap-2">
        <Dialog.Close className={buttonClass()}>Cancel</Dialog.Close>
        {children}
        <Button type="submit" tone="primary" isBusy={call?.isPending} {...button}>
          {label}
        </Button>
      </div>
    </>
  )
}
