'use client'

import { type ComponentProps, type ReactNode, useRef, useState } from 'react'
import { Button } from './button'
import { Dialog } from './dialog'

interface DialogButtonProps extends Omit<ComponentProps<typeof Button>, 'children' | 'title'> {
  label: ReactNode
  title: string
  description: ReactNode
  children(close: () => void): ReactNode
}

export function DialogButton({ label, title, description, children, ...button }: DialogButtonProps): ReactNode {
  const [isOpen, setOpen] = useState(false)
  const close = (): void => setOpen(false)
  const opener = useRef<HTMLButtonElement>(null)
  return (
    <>
      <Button {...button} ref={opener} onClick={() => setOpen(true)}>
        {label}
      </Button>
      {isOpen && (
        <Dialog title={title} description={description} onClose={close} returnFocusTo={opener}>
          {children(close)}
        </Dialog>
      )}
    </>
  )
}
