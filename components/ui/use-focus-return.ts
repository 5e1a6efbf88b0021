'use client'

import { useState } from 'react'

/** For a dialog that has no trigger of Radix's: gives the focus back to whatever had it when the dialog opened. */
export function useFocusReturn(): () => void {
  const [opener] = useState(() => document.activeElement as HTMLElement | null)
  return () => opener?.focus()
}
