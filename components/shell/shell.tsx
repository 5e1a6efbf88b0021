'use client'

import { Menu, Search } from 'lucide-react'
import { Dialog } from 'radix-ui'
import { type ReactNode, useEffect, useState } from 'react'
import { Badge } from '@/components/ui/badge'
import { Button, buttonClass } from '@/components/ui/button'
import { Link } from '@/components/ui/link'
import { useApi } from '@/lib/client/hooks'
import { DraftOwner } from '@/lib/client/use-draft'
import { Logo } from './logo'
import { type Me, Navigation } from './navigation'
import { SearchDialog } from './search-dialog'
import { UserMenu } from './user-menu'

const POLL_MILLISECONDS = 30_000

export function Shell({ me: rendered, children }: { me: Me; children: ReactNode }): ReactNode {
  const { data: me = rendered } = useApi(
    'GET /me',
    {},
    { initialData: rendered, staleTime: POLL_MILLISECONDS, refetchInterval: POLL_MILLISECONDS },
  )
  const [isSearching, setSearching] = useState(false)
  const [isMenuOpen, setMenuOpen] = useState(false)

  useEffect(() => {
    function onKeyDown(event: KeyboardEvent): void {
      if (event.key?.toLowerCase() !== 'k' || !(event.metaKey || event.ctrlKey) || event.shiftKey) return
      event.preventDefault()
      event.stopPropagation()
      setSearching((was) => !was)
    }
    // It captures, since the editor would take the keys for a chord of its own.
    window.addEventListener('keydown', onKeyDown, true)
    return () => window.removeEventListener('keydown', onKeyDown, true)
  }, [])

  const home = (
    <Link href="/" className="flex items-center gap-2">
      <Logo />
      {me.isDemo && <Badge tone="warn">Demo</Badge>}
    </Link>
  )

  return (
    <div className="min-h-dvh md:grid md:grid-cols-[14rem_minmax(0,1fr)]">
      <a
        href="#content"
        className="bg-raised sr-only z-50 rounded-md focus:not-sr-only focus:fixed focus:top-2 focus:left-2 focus:p-2"
      >
        Skip to content
      </a>
      <div className="bg-subtle hidden border-r md:block">
        <div className="sticky top-0 flex h-dvh flex-col">
          <div className="space-y-3 px-3 pt-4 pb-2">
            <div className="px-1">{home}</div>
            <button
              onClick={() => setSearching(true)}
              className="bg-raised text-muted hover:border-control flex h-8 w-full items-center gap-2.5 rounded-md border px-2 text-sm shadow-xs"
            >
              <Search />
              Search
              <kbd className="ml-auto font-sans text-xs">⌘K</kbd>
            </button>
          </div>
          <Navigation me={me} />
          <UserMenu me={me} />
        </div>
      </div>

      <header className="bg-subtle sticky top-0 z-30 flex h-12 items-center gap-1 border-b px-2 md:hidden">
        <Dialog.Root open={isMenuOpen} onOpenChange={setMenuOpen}>
          <Dialog.Trigger aria-label="Menu" className={buttonClass({ tone: 'ghost' })}>
            <Menu />
          </Dialog.Trigger>
          <Dialog.Portal>
            <Dialog.Overlay className="bg-scrim fixed inset-0 z-40" />
            <Dialog.Content
              aria-describedby={undefined}
              className="bg-subtle fixed inset-y-0 left-0 z-40 flex w-64 flex-col border-r pt-3"
            >
              <Dialog.Title className="sr-only">Menu</Dialog.Title>
              <Navigation me={me} onNavigate={() => setMenuOpen(false)} />
              <UserMenu me={me} />
            </Dialog.Content>
          </Dialog.Portal>
        </Dialog.Root>
        {home}
        <Button tone="ghost" aria-label="Search" className="ml-auto" onClick={() => setSearching(true)}>
          <Search />
        </Button>
      </header>

      <main id="content" className="min-w-0">
        <DraftOwner value={me.id}>{children}</DraftOwner>
      </main>
      {isSearching && <SearchDialog me={me} onClose={() => setSearching(false)} />}
    </div>
  )
}
