import type { ReactNode } from 'react'
import { ButtonLink } from './button'

export const PAGE_SIZE = 50

export function Pagination({
  page = '1',
  total,
  hrefOf,
}: {
  page?: string
  total: number
  hrefOf(page: number): string
}): ReactNode {
  const current = Number(page)
  if (total <= PAGE_SIZE && current === 1) return null
  const last = Math.min(current * PAGE_SIZE, total)
  return (
    <nav aria-label="Pages" className="flex items-center gap-2 text-sm">
      <span className="text-muted mr-auto tabular-nums">
        {Math.min((current - 1) * PAGE_SIZE + 1, total)}–{last} of {total.toLocaleString('en-GB')}
      </span>
      {current > 1 && <ButtonLink href={hrefOf(current - 1)}>Previous</ButtonLink>}
      {last < total && <ButtonLink href={hrefOf(current + 1)}>Next</ButtonLink>}
    </nav>
  )
}
