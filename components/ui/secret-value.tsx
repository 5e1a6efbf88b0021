import type { ReactNode } from 'react'
import { CopyButton } from './copy-button'
import { Input } from './form'

/** A link or token that is shown this once. */
export function SecretValue({
  label,
  value,
  children,
}: {
  label: string
  value: string
  children: ReactNode
}): ReactNode {
  return (
    <div className="space-y-2">
      <div className="flex items-center gap-2">
        <Input
          readOnly
          autoFocus
          aria-label={label}
          value={value}
          className="flex-1 font-mono"
          onFocus={(event) => event.target.select()}
        />
        <CopyButton text={value} />
      </div>
      <p className="text-muted text-sm">{children}</p>
    </div>
  )
}
