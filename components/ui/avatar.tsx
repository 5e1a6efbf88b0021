import type { ReactNode } from 'react'

export function Avatar({ name }: { name: string }): ReactNode {
  const initials = name
    .split(/\s+/, 2)
    .map((word) => [...word][0])
    .join('')
  return (
    <span
      aria-hidden
      className="bg-accent-soft text-accent grid size-6 shrink-0 place-items-center rounded-full text-[0.625rem] font-semibold uppercase"
    >
      {initials}
    </span>
  )
}
