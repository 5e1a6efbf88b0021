'use client'

import type { LucideIcon } from 'lucide-react'
import { type ComponentProps, type ReactNode, useState } from 'react'
import { Button } from './button'
import { Dialog } from './dialog'

interface DialogButtonProps extends Omit<ComponentProps<typeof Button>, 'children' | 'title'> {
  icon?: LucideIcon
  label: string
  /** The dialog's, where it differs from the label. */
  title?: string
  description: ReactNode
  children: ReactNode | ((close: () => void) => ReactNode)
}

export function DialogButton({
  icon: Icon,
  label,
  title = label,
  description,
  children,
  ...button
}: DialogButtonProps): ReactNode {
  const [isOpen, setOpen] = useState(false)
  const close = (): void => setOpen(false)
  return (
    <>
      <Button {...button} onClick={() => setOpen(true)}>
        {Icon && <Icon />}
        {label}
      </Button>
      {isOpen && (
        <Dialog title={title} description={description} onClose={close}>
          {typeof children === 'function' ? children(close) : children}
        </Dialog>
      )}
    </>
  )
}
