'use client'

import { usePathname, useRouter } from 'next/navigation'
import { type ReactNode, useRef, useTransition } from 'react'
import { withQuery } from '@/lib/model/page-paths'

const TYPING_PAUSE = 150

/** Keeps its controls' values in the address, as they change. */
export function FilterForm({ children }: { children: ReactNode }): ReactNode {
  const router = useRouter()
  const path = usePathname()
  const timer = useRef<number>(undefined)
  const [isPending, startTransition] = useTransition()

  function apply(form: HTMLFormElement): void {
    const query = Object.fromEntries(new FormData(form)) as Record<string, string>
    window.clearTimeout(timer.current)
    timer.current = window.setTimeout(() => {
      if (form.isConnected) startTransition(() => router.replace(withQuery(path, query), { scroll: false }))
    }, TYPING_PAUSE)
  }

  return (
    <form
      role="search"
      aria-label="Filters"
      aria-busy={isPending}
      className="flex flex-wrap items-center gap-2"
      onChange={(event) => apply(event.currentTarget)}
      onSubmit={(event) => event.preventDefault()}
    >
      {children}
    </form>
  )
}
