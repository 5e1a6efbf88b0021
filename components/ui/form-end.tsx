import type { ReactNode } from 'react'
import { Button } from './button'
import { ErrorNote } from './callout'

interface FormEndProps {
  label: string
  call?: { error: Error | null; isPending: boolean }
  disabled?: boolean
  onCancel(): void
}

export function FormEnd({ label, call, disabled, onCancel }: FormEndProps): ReactNode {
  return (
    <>
      <ErrorNote error={call?.error} />
      <div className="flex justify-end gap-2">
        <Button onClick={onCancel}>Cancel</Button>
        <Button type="submit" tone="primary" disabled={disabled} isBusy={call?.isPending}>
          {label}
        </Button>
      </div>
    </>
  )
}
