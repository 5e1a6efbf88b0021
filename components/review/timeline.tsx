import {
  Check,
  GitCommitHorizontal,
  GitMerge,
  GitPullRequestClosed,
  type LucideIcon,
  MessageSquareWarning,
  Siren,
} from 'lucide-react'
import type { ReactNode } from 'react'
import { Badge, type Tone, TONE_CLASSES } from '@/components/ui/badge'
import { Time } from '@/components/ui/time'
import { CommentForm } from './comment-form'
import { nameIn, type Proposal } from './proposal'
import { Thread } from './thread'

function happening(
  at: string,
  Icon: LucideIcon,
  tone: Tone,
  text: string,
  badges?: ReactNode,
): { at: string; content: ReactNode } {
  const content = (
    <div className="text-muted flex items-start gap-2.5 pl-3 text-sm/6">
      <span className={`grid size-6 shrink-0 place-items-center rounded-full ${TONE_CLASSES[tone]}`}>
        <Icon className="size-3.5" />
      </span>
      <p className="flex min-w-0 flex-wrap items-center gap-x-2 wrap-anywhere">
        <span className="text-ink">{text}</span>
        <Time at={at} />
        {badges}
      </p>
    </div>
  )
  return { at, content }
}

export function Timeline({ proposal }: { proposal: Proposal }): ReactNode {
  const { revisions, votes, comments, emergency, closedAt, status } = proposal
  const items = [
    ...revisions.map(({ number, by, at, isRebase }) => {
      const did =
        number === 1
          ? 'opened this proposal'
          : isRebase
            ? `rebased it, as revision ${number}`
            : `wrote revision ${number}`
      return happening(at, GitCommitHorizontal, 'neutral', `${nameIn(proposal, by)} ${did}`)
    }),
    ...votes.map(({ by, at, revision, verdict, fields, rightIsNew }) => {
      const badges = (
        <>
          {revision < proposal.revision && <Badge>Lapsed</Badge>}
          {rightIsNew && <Badge tone="warn">Got this right after it was opened</Badge>}
        </>
      )
      const signed =
        fields.length > 0
          ? `, and signed ${fields.map((field) => `"${field.slice(field.lastIndexOf('#') + 1)}"`).join(', ')}`
          : ''
      return verdict === 'approve'
        ? happening(at, Check, 'good', `${nameIn(proposal, by)} approved revision ${revision}${signed}`, badges)
        : happening(
            at,
            MessageSquareWarning,
            'bad',
            `${nameIn(proposal, by)} asked for changes to revision ${revision}`,
            badges,
          )
    }),
    ...(emergency
      ? [
          happening(
            emergency.at,
            Siren,
            'bad',
            `${nameIn(proposal, emergency.requestedBy)} asked for an emergency publish`,
          ),
        ]
      : []),
    ...comments
      .filter(({ threadId }) => !threadId)
      .map((first) => ({
        at: first.at,
        content: <Thread key={first.id} proposal={proposal} first={first} showsLine />,
      })),
    ...(closedAt
      ? [
          status === 'published'
            ? happening(closedAt, GitMerge, 'accent', 'Published')
            : happening(closedAt, GitPullRequestClosed, 'neutral', 'Withdrawn'),
        ]
      : []),
  ].sort((first, second) => first.at.localeCompare(second.at))

  return (
    <section aria-label="Activity" className="space-y-3">
      <h2 className="text-sm font-semibold">Activity</h2>
      {items.map(({ content }, index) => (
        <div key={index}>{content}</div>
      ))}
      {proposal.me.mayComment && <CommentForm proposalId={proposal.id} />}
    </section>
  )
}
