'use client'

import { clsx } from 'clsx'
import { usePathname, useRouter } from 'next/navigation'
import { type ComponentProps, type ReactNode, useEffect, useRef, useTransition } from 'react'
import { withQuery } from '@/lib/model/page-paths'
import { Input, Select } from './form'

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

// A link can change the address too. These follow it without being remounted, and so keep the focus.

export function FilterSelect({
  value = '',
  className,
  ...props
}: ComponentProps<'select'> & { value?: string }): ReactNode {
  const select = useRef<HTMLSelectElement>(null)
  useEffect(() => {
    if (select.current) select.current.value = value
  }, [value])
  return (
    <Select ref={select} defaultValue={value} className={clsx('field-sizing-content max-w-72', className)} {...props} />
  )
}

export function FilterInput({ value = '', ...props }: ComponentProps<'input'> & { value?: string }): ReactNode {
  const input = useRef<HTMLInputElement>(null)
  useEffect(() => {
    // While one types, the address lags behind, and must not undo the typing.
    if (input.current && document.activeElement !== input.current) input.current.value = value
  }, [value])
  return <Input ref={input} type="search" defaultValue={value} {...props} />
}
