import type { ReactNode } from 'react'
import { ResourceLink } from '@/components/catalog/resource-link'
import { Badge } from '@/components/ui/badge'
import { Link } from '@/components/ui/link'
import { Table } from '@/components/ui/table'
import { Time } from '@/components/ui/time'
import type { Output } from '@/lib/client/api-client'
import type { LedgerEntry } from '@/lib/ledger/entry'
import { isResourceKey } from '@/lib/model/keys'
import { withQuery } from '@/lib/model/page-paths'
import { allOf } from '@/lib/model/prose'
import { receiptDownload } from './receipt-download'

export const ACTION_LABELS: Record<LedgerEntry['action'], string> = {
  'resource.published': 'Published',
  'resource.removed': 'Removed',
  'proposal.revised': 'Wrote a revision',
  'proposal.approved': 'Approved',
  'proposal.changes-requested': 'Asked for changes',
  'proposal.withdrawn': 'Withdrew',
  'emergency.requested': 'Declared an emergency',
  'emergency.reviewed': 'Reviewed an emergency',
  'comment.added': 'Commented',
  'comment.erased': 'Erased a comment',
  'user.invited': 'Issued or revoked an invitation',
  'user.created': 'Created an account',
  'user.changed': 'Changed an account',
  'token.issued': 'Issued a token',
  'token.revoked': 'Revoked a token',
  'hosts.changed': 'Changed the hosts that may be probed',
  'connection.changed': 'Changed a connection to a registry',
  'proposal.tried': 'Tried a proposal on a stage',
  'broker-connection.changed': 'Added or changed the connection to a broker',
  'broker-connection.removed': 'Removed the connection to a broker',
  'webhook.changed': 'Changed a webhook',
  'key.created': 'Created a signing key',
  'backup.taken': 'Took a backup',
}

function Subject({
  entry: { subject, schema },
  names,
}: {
  entry: LedgerEntry
  names: Record<string, string>
}): ReactNode {
  if (isResourceKey(subject)) return <ResourceLink to={subject} note={schema && `v${schema.version}`} />
  const [kind, id = ''] = subject.split(/\/(.*)/)
  if (kind === 'proposal')
    return (
      <Link href={`/proposals/${id}`} className="hover:text-accent font-medium hover:underline">
        Proposal #{id}
      </Link>
    )
  if (kind === 'user' && names[id]) return names[id]
  const isNamed = kind === 'webhook' || kind === 'connection'
  return (
    <>
      <span className="text-muted">{kind}</span>{' '}
      <span className="font-mono text-xs">{isNamed ? id : id.slice(0, 8)}</span>
    </>
  )
}

export function LedgerTable({ entries, names }: Output<'GET /ledger'>): ReactNode {
  return (
    <Table label="Ledger" whenNarrow="sentences" headings={['Entry', 'When', 'Who', 'Did', 'To', 'Details', '']}>
      {entries.map((entry) => {
        const { index, at, actor, action, publication, rights } = entry
        return (
          <tr key={index}>
            <td className="text-muted tabular-nums">{index}</td>
            <td className="text-muted">
              <Time at={at} />
            </td>
            <td className="whitespace-nowrap">
              {actor ? (
                <Link href={withQuery('/audit', { actor })} className="hover:text-accent hover:underline">
                  {names[actor] ?? actor}
                </Link>
              ) : (
                'evseal'
              )}
            </td>
            <td className="w-44">{ACTION_LABELS[action]}</td>
            <td className="min-w-56">
              <Subject entry={entry} names={names} />
            </td>
            <td className="text-muted w-1/5 min-w-32">
              {publication && (
                <Badge
                  tone={publication.mode === 'emergency' ? 'bad' : publication.mode === 'reviewed' ? 'good' : 'neutral'}
                >
                  {publication.mode}
                </Badge>
              )}
              {!!publication?.approvers.length && ` by ${allOf(publication.approvers.map((id) => names[id] ?? id))}`}
              {rights && [...rights.roles, ...(rights.disabled ? ['disabled'] : [])].join(', ')}
            </td>
            <td>
              {action === 'resource.published' && (
                <a {...receiptDownload(index)} className="text-accent hover:underline">
                  Receipt
                </a>
              )}
            </td>
          </tr>
        )
      })}
    </Table>
  )
}
