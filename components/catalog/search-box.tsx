'use client'

import { type ReactNode, useEffect, useRef } from 'react'
import { FilterForm } from '@/components/ui/filter-form'
import { Input } from '@/components/ui/form'

export function SearchBox({ q }: { q: string }): ReactNode {
  const input = useRef<HTMLInputElement>(null)
  // A link can change the query too. While one types, the address lags behind, and must not undo the typing.
  useEffect(() => {
    if (input.current && document.activeElement !== input.current) input.current.value = q
  }, [q])
  return (
    <FilterForm>
      <Input
        ref={input}
        name="q"
        type="search"
        aria-label="Query"
        placeholder="Words, or filters such as field:order_id tag:pii owner:checkout"
        maxLength={200}
        autoFocus={!q}
        defaultValue={q}
        className="h-10! w-full text-base!"
      />
    </FilterForm>
  )
}
