import { clsx } from 'clsx'
import { ChevronRight } from 'lucide-react'
import type { ComponentProps, ReactNode } from 'react'

interface DisclosureProps extends ComponentProps<'details'> {
  label: ReactNode
  /** It spans a panel, and its content reaches the edges. */
  isRow?: boolean
}

export function Disclosure({ label, isRow, children, ...details }: DisclosureProps): ReactNode {
  return (
    <details {...details}>
      <summary
        className={clsx(
          'text-muted hover:text-ink flex list-none gap-1 text-sm wrap-anywhere [[open]>&>svg]:rotate-90',
          isRow ? 'px-4 py-2 -outline-offset-2 [[open]>&]:border-b' : 'w-fit',
        )}
      >
        <ChevronRight className="mt-[0.1875rem] -ml-0.5 size-3.5 transition" />
        {label}
      </summary>
      {children}
    </details>
  )
}
