import type { Metadata } from 'next'
import { cookies } from 'next/headers'
import type { ReactNode } from 'react'
import { QueryProvider } from '@/components/shell/query-provider'
import './globals.css'

export const metadata: Metadata = { title: { default: 'evseal', template: '%s · evseal' } }

export default async function RootLayout({ children }: { children: ReactNode }): Promise<ReactNode> {
  return (
    <html lang="en" data-theme={(await cookies()).get('theme')?.value}>
      <body>
        <QueryProvider>{children}</QueryProvider>
      </body>
    </html>
  )
}
