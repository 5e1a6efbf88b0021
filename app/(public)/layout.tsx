import type { ReactNode } from 'react'
import { Logo } from '@/components/shell/logo'

export default function PublicLayout({ children }: { children: ReactNode }): ReactNode {
  return (
    <main className="bg-subtle flex min-h-dvh flex-col items-center gap-6 px-4 py-[12vh]">
      <Logo />
      {children}
    </main>
  )
}
