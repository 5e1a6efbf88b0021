'use client'

import type { UseQueryResult } from '@tanstack/react-query'
import type { ReactNode } from 'react'
import { Button } from './button'
import { Callout } from './callout'
import { Skeleton } from './skeleton'

/** What stands in for a query's answer: a skeleton until it comes, or why it failed. */
export function Unanswered({ query, label }: { query: UseQueryResult<unknown>; label: string }): ReactNode {
  const { error, isPending, refetch } = query
  if (!error) return isPending && <Skeleton label={label} />
  return (
    <Callout
      tone="bad"
      action={
        <Button isSmall onClick={() => refetch()}>
          Try again
        </Button>
      }
    >
      {error.message}
    </Callout>
  )
}
