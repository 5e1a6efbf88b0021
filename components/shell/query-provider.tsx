'use client'

import { QueryClient, QueryClientProvider } from '@tanstack/react-query'
import { type ReactNode, useEffect, useState } from 'react'

export function QueryProvider({ children }: { children: ReactNode }): ReactNode {
  // A server on the same network answers whether or not the browser thinks that it is online.
  const [client] = useState(
    () =>
      new QueryClient({
        defaultOptions: { queries: { retry: false, networkMode: 'always' }, mutations: { networkMode: 'always' } },
      }),
  )
  // Tells a browser test that clicks will now be heard.
  useEffect(() => document.documentElement.setAttribute('data-ready', ''), [])
  return <QueryClientProvider client={client}>{children}</QueryClientProvider>
}
