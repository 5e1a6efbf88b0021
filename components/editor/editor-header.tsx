'use client'

import { GitPullRequest } from 'lucide-react'
import type { ReactNode } from 'react'
import { KIND_LOOKS } from '@/components/catalog/kinds'
import { Link } from '@/components/ui/link'
import { pagePath, SECTIONS } from '@/lib/model/page-paths'
import type { Subject } from './documents'

const LINK = 'hover:text-ink hover:underline'

export function EditorHeader({ subject, children }: { subject: Subject; children: ReactNode }): ReactNode {
  const { kind, name, published, proposal } = subject
  const { icon: Icon, label, plural } = KIND_LOOKS[kind]
  return (
    <header className="flex flex-wrap items-center justify-between gap-x-6 gap-y-2 border-b px-4 py-3">
      <div className="min-w-0 flex-1 basis-64">
        <div className="text-muted flex items-center gap-1.5 text-xs/5 [&_.lucide]:size-3.5">
          <Icon />
          <Link href={`/${SECTIONS[kind]}`} className={LINK}>
            {plural}
          </Link>
          {proposal && (
            <>
              <GitPullRequest className="ml-2" />
              <Link href={`/proposals/${proposal.id}`} className={`truncate ${LINK}`}>
                {proposal.title} #{proposal.id}
              </Link>
            </>
          )}
        </div>
        <h1 className="text-lg/6 font-semibold tracking-tight wrap-anywhere">
          {name === undefined ? `New ${label.toLowerCase()}` : <span className="text-muted font-normal">Edit </span>}
          {published ? (
            <Link href={pagePath(`${kind}/${name}`)} className={LINK}>
              {name}
            </Link>
          ) : (
            name
          )}
        </h1>
      </div>
      <div className="flex flex-wrap items-center gap-2">{children}</div>
    </header>
  )
}
