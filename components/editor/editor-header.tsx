'use client'

import { GitPullRequest } from 'lucide-react'
import type { ReactNode } from 'react'
import { KindCrumb } from '@/components/catalog/kind-crumb'
import { KIND_LOOKS } from '@/components/catalog/kinds'
import { ResourceName } from '@/components/catalog/resource-name'
import { Link } from '@/components/ui/link'
import { FORMAT_LABELS } from '@/lib/formats/format-labels'
import { pagePath, withQuery } from '@/lib/model/page-paths'
import { FORMAT_NAMES } from '@/lib/model/schema-terms'
import type { Subject } from './documents'

const LINK = 'hover:text-ink hover:underline'

/** Each format has its own template, and its own draft. */
function FormatChoice({ subject: { format: current, proposal } }: { subject: Subject }): ReactNode {
  return (
    <nav aria-label="Format" className="bg-hover flex flex-wrap rounded-md p-0.5 text-sm">
      {FORMAT_NAMES.map((format) => (
        <Link
          key={format}
          href={withQuery('/new/schemas', { format, proposal: proposal?.id })}
          aria-current={format === current ? 'page' : undefined}
          className={`rounded px-2.5 py-1 font-medium ${format === current ? 'bg-raised shadow-xs' : 'text-muted hover:text-ink'}`}
        >
          {FORMAT_LABELS[format]}
        </Link>
      ))}
    </nav>
  )
}

export function EditorHeader({ subject, children }: { subject: Subject; children: ReactNode }): ReactNode {
  const { kind, name, published, proposal } = subject
  const title = name !== undefined && <ResourceName of={{ kind, name }} />
  return (
    <header className="flex flex-wrap items-center justify-between gap-x-6 gap-y-2 border-b px-4 py-3">
      <div className="min-w-0 flex-1 basis-64">
        <div className="text-muted flex items-center gap-1.5 text-xs/5 [&_.lucide]:size-3.5">
          <KindCrumb kind={kind} />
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
          {name === undefined ? (
            `New ${KIND_LOOKS[kind].label.toLowerCase()}`
          ) : (
            <span className="text-muted font-normal">Edit </span>
          )}
          {published ? (
            <Link href={pagePath(`${kind}/${name}`)} className={LINK}>
              {title}
            </Link>
          ) : (
            title
          )}
        </h1>
      </div>
      {kind === 'Schema' && name === undefined && <FormatChoice subject={subject} />}
      <div className="flex flex-wrap items-center gap-2">{children}</div>
    </header>
  )
}
