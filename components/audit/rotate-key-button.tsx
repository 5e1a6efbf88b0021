'use client'

import type { ReactNode } from 'react'
import { ConfirmButton } from '@/components/ui/confirm-button'
import { api } from '@/lib/client/hooks'

export function RotateKeyButton(): ReactNode {
  return (
    <ConfirmButton
      label="Rotate key"
      title="Replace the signing key?"
      description="The old key endorses the new one and is then erased. Old receipts still verify, and so does a verifier that has pinned the old key."
      confirm="Replace the key"
      onConfirm={() => api('POST /ledger/keys', {})}
    />
  )
}
