'use client'

import { keepPreviousData } from '@tanstack/react-query'
import { Command } from 'cmdk'
import { Search } from 'lucide-react'
import { useRouter } from 'next/navigation'
import { Dialog } from 'radix-ui'
import { type ReactNode, useEffect, useState } from 'react'
import { KIND_LOOKS } from '@/components/catalog/kinds'
import { ResourceName } from '@/components/catalog/resource-name'
import { fieldPath, searchPath } from '@/components/catalog/search-paths'
import { TagBadges } from '@/components/catalog/tag-badges'
import { useFocusReturn } from '@/components/ui/use-focus-return'
import type { Output } from '@/lib/client/api-client'
import { useApi } from '@/lib/client/hooks'
import { keyOf } from '@/lib/model/keys'
import { pagePath } from '@/lib/model/page-paths'
import { counted } from '@/lib/model/prose'
import { destinationsFor, type Me } from './navigation'

type Hit = Output<'GET /search'>['hits'][number]

const SHOWN_HITS = 7
const ITEM = 'data-[selected=true]:bg-hover flex cursor-pointer items-start gap-3 rounded-md px-3 py-2 text-sm'

const hrefOf = (hit: Hit): string => (hit.fields[0] ? fieldPath(hit, hit.fields[0]) : pagePath(keyOf(hit)))

function HitRow({ hit: { kind, name, description, fields } }: { hit: Hit }): ReactNode {
  const [field] = fields
  const { icon: Icon, label } = KIND_LOOKS[kind]
  return (
    <>
      <Icon className="text-muted mt-0.5" />
      <span className="min-w-0 flex-1">
        <span className="block font-medium wrap-anywhere">
          <ResourceName of={{ kind, name }} />
        </span>
        <span className="text-muted block truncate">
          {field && <span className="text-accent mr-2 font-mono text-xs">{field.path}</span>}
          {field ? (field.description ?? field.type) : description}
        </span>
      </span>
      {field && <TagBadges tags={field.tags} />}
      <span className="text-muted text-xs/5 max-sm:sr-only">{label}</span>
    </>
  )
}

export function SearchDialog({ me, onClose }: { me: Me; onClose(): void }): ReactNode {
  const router = useRouter()
  const returnFocus = useFocusReturn()
  const [typed, setTyped] = useState('')
  const [chosen, setChosen] = useState<string>()
  const [awaitsAnswer, setAwaitsAnswer] = useState(false)
  const q = typed.trim()
  const { data, error, isPlaceholderData } = useApi(
    'GET /search',
    { q, limit: SHOWN_HITS },
    { enabled: q !== '', placeholderData: keepPreviousData },
  )
  const isAnswered = q === '' || (data !== undefined && !isPlaceholderData)

  const hits = (q && data?.hits) || []
  const pages = destinationsFor(me)
    .flatMap(([, destinations]) => destinations)
    .filter(({ label }) => label.toLowerCase().startsWith(q.toLowerCase()))
  const hrefs = [...hits.map(hrefOf), ...pages.map(({ href }) => href), searchPath(q)]
  const selected = chosen && hrefs.includes(chosen) ? chosen : hrefs[0]

  function open(href: string): void {
    onClose()
    router.push(href)
  }

  // Enter means the best answer to what was typed, also when it is pressed before that answer is here.
  useEffect(() => {
    if (awaitsAnswer && isAnswered && hrefs[0]) open(hrefs[0])
  })

  return (
    <Dialog.Root open onOpenChange={onClose}>
      <Dialog.Portal>
        <Dialog.Overlay className="bg-scrim fixed inset-0 z-40" />
        <Dialog.Content
          aria-describedby={undefined}
          onCloseAutoFocus={returnFocus}
          className="bg-raised fixed inset-x-4 top-4 sm:top-[12vh] z-40 mx-auto max-w-2xl overflow-hidden rounded-xl border shadow-2xl"
        >
          <Dialog.Title className="sr-only">Search</Dialog.Title>
          <Command
            label="Search"
            shouldFilter={false}
            value={selected ?? ''}
            onValueChange={(value) => isAnswered && setChosen(value)}
            loop
          >
            <div className="flex items-center gap-3 border-b px-4">
              <Search className="text-muted" />
              <Command.Input
                value={typed}
                maxLength={200}
                placeholder="Search names and fields, or filter: field:email tag:pii"
                className="placeholder:text-muted h-12 min-w-0 flex-1 outline-none"
                onValueChange={(value) => {
                  setTyped(value)
                  setChosen(undefined)
                  setAwaitsAnswer(false)
                }}
                onKeyDown={(event) => {
                  if (event.key !== 'Enter' || isAnswered) return
                  event.preventDefault()
                  setAwaitsAnswer(true)
                }}
              />
            </div>
            <Command.List className="max-h-[64vh] overflow-y-auto p-1.5">
              {hits.map((hit) => (
                <Command.Item key={keyOf(hit)} value={hrefOf(hit)} onSelect={open} className={ITEM}>
                  <HitRow hit={hit} />
                </Command.Item>
              ))}
              {pages.map(({ href, label, icon: Icon }) => (
                <Command.Item key={href} value={href} onSelect={open} className={ITEM}>
                  <Icon className="text-muted mt-0.5" />
                  Go to {label}
                </Command.Item>
              ))}
              <Command.Item value={searchPath(q)} onSelect={open} className={ITEM}>
                <Search className="text-muted mt-0.5" />
                {q && data?.total ? `See all ${counted(data.total, 'result')}` : 'Go to Search, with filters'}
              </Command.Item>
            </Command.List>
            {hits.length + pages.length === 0 && (
              <p role="status" className="text-muted px-4 pt-5 pb-8 text-center text-sm">
                {error?.message ?? (isAnswered ? `No name, description or field matches "${q}".` : 'Searching…')}
              </p>
            )}
          </Command>
        </Dialog.Content>
      </Dialog.Portal>
    </Dialog.Root>
  )
}
