'use client'

import { ServerCrash } from 'lucide-react'
import type { ReactNode } from 'react'
import { Button } from '@/components/ui/button'
import { EmptyState } from '@/components/ui/empty-state'

export default function ErrorPage(): ReactNode {
  return (
    <div className="pt-[15vh]">
      <EmptyState
        icon={ServerCrash}
        title="This page could not be shown"
        action={<Button onClick={() => window.location.reload()}>Try again</Button>}
      >
        Unsent drafts are kept in this browser. If it happens again, the server&apos;s log or the browser&apos;s console
        has the cause.
      </EmptyState>
    </div>
  )
}
