import type { ReactNode } from 'react'
import { Badge } from '@/components/ui/badge'
import { Link } from '@/components/ui/link'
import { Time } from '@/components/ui/time'
import type { Output } from '@/lib/client/api-client'
import { counted } from '@/lib/model/prose'
import { StatusBadge } from './status-badge'

type Row = Output<'GET /proposals'>['proposals'][number]

export function ProposalList({ proposals }: { proposals: Row[] }): ReactNode {
  return (
    <ul className="divide-y">
      {proposals.map(({ id, title, status, author, at, summary, changes, missing, asksMeTo }) => (
        <li key={id}>
          <Link
            href={`/proposals/${id}`}
            className="hover:bg-subtle block space-y-0.5 px-4 py-3 text-sm -outline-offset-2"
          >
            <span className="flex flex-wrap items-center gap-x-2 gap-y-1">
              <span className="mr-auto min-w-0 text-base font-medium wrap-anywhere">{title}</span>
              {asksMeTo === 'confirm-emergency' && <Badge tone="bad">Emergency to confirm</Badge>}
              {asksMeTo === 'review-emergency' && <Badge tone="bad">Emergency to review</Badge>}
              <StatusBadge status={status} />
            </span>
            <span className="text-muted line-clamp-2 wrap-anywhere">
              {summary}
              {changes > 1 && ` And ${counted(changes - 1, 'more change')}.`}
            </span>
            <span className="text-muted block text-xs/5">
              #{id} · {author} · <Time at={at} />
              {missing.length > 0 && ` · Needs: ${missing.join(', ')}`}
            </span>
          </Link>
        </li>
      ))}
    </ul>
  )
}
