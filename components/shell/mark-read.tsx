'use client'

import { useQueryClient } from '@tanstack/react-query'
import { useEffect } from 'react'
import { api } from '@/lib/client/hooks'

/** Clears the count in the navigation, and leaves the page showing which ones were new. */
export function MarkRead({ upTo }: { upTo: number }): null {
  const queries = useQueryClient()
  useEffect(() => {
    void api('POST /notifications/read', { upTo }).then(() => queries.invalidateQueries({ queryKey: ['GET /me'] }))
  }, [upTo, queries])
  return null
}
