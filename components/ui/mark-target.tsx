'use client'

import { useSearchParams } from 'next/navigation'
import { useEffect } from 'react'

/** Marks the element that the address points to. `:target` does not follow navigation within the page's own router. */
export function MarkTarget(): null {
  // The router hands out new parameters on each navigation, also when only the fragment changes.
  const navigation = useSearchParams()
  useEffect(() => {
    const target = document.getElementById(window.location.hash.slice(1))
    target?.setAttribute('data-target', '')
    target?.scrollIntoView({ block: 'center' })
    return () => target?.removeAttribute('data-target')
  }, [navigation])
  return null
}
