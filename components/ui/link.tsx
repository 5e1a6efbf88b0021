'use client'

import NextLink, { useLinkStatus } from 'next/link'
import type { ComponentProps, ReactNode } from 'react'

function PendingBar(): ReactNode {
  return (
    useLinkStatus().pending && (
      <span aria-hidden className="animate-advance bg-accent-solid fixed top-0 left-0 z-50 h-0.5" />
    )
  )
}

/** Every page is rendered for its visitor, so none is fetched ahead. A bar shows while a slow one loads. */
export function Link({ children, ...props }: ComponentProps<typeof NextLink>): ReactNode {
  return (
    <NextLink prefetch={false} {...props}>
      {children}
      <PendingBar />
    </NextLink>
  )
}
