'use client'

import { X } from 'lucide-react'
import { Dialog as Primitive } from 'radix-ui'
import type { ReactNode } from 'react'
import { buttonClass } from './button'
import { useFocusReturn } from './use-focus-return'

interface DialogProps {
  title: string
  description: ReactNode
  onClose(): void

  children: ReactNode
}

/** It is open for as long as it is rendered, so each opening starts afresh. */
export function Dialog({ title, description, onClose, children }: DialogProps): ReactNode {
  const returnFocus = useFocusReturn()
  return (
    <Primitive.Root open onOpenChange={onClose}>
      <Primitive.Portal>
        <Primitive.Overlay className="bg-scrim fixed inset-0 z-40 grid items-start justify-items-center overflow-y-auto p-4 sm:py-[8vh]">
          <Primitive.Content
            onCloseAutoFocus={returnFocus}
            className="bg-raised relative flex w-full max-w-lg min-w-0 flex-col gap-4 rounded-xl border p-5 shadow-2xl"
          >
            <div className="space-y-1 pr-8 wrap-anywhere">
              <Primitive.Title className="text-base font-semibold">{title}</Primitive.Title>
              <Primitive.Description className="text-muted text-sm">{description}</Primitive.Description>
            </div>
            {children}
            <Primitive.Close
              aria-label="Close"
              className={buttonClass({ tone: 'ghost', isSmall: true, className: 'absolute top-4 right-4' })}
            >
              <X />
            </Primitive.Close>
          </Primitive.Content>
        </Primitive.Overlay>
      </Primitive.Portal>
    </Primitive.Root>
  )
}
