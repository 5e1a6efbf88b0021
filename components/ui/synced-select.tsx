'use client'

import { type ComponentProps, type ReactNode, useEffect, useRef } from 'react'
import { Select } from './form'

/** A select in a `FilterForm` whose value a link can change too. It is not remounted, and so keeps the focus. */
export function SyncedSelect({ value, ...props }: ComponentProps<'select'> & { value: string }): ReactNode {
  const select = useRef<HTMLSelectElement>(null)
  useEffect(() => {
    if (select.current) select.current.value = value
  }, [value])
  return <Select ref={select} defaultValue={value} {...props} />
}
