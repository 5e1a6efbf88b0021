'use client'

import { MessageSquarePlus, UnfoldVertical } from 'lucide-react'
import { Fragment, type ReactNode, useMemo, useState } from 'react'
import { FindingView } from '@/components/findings/finding-list'
import type { Finding } from '@/lib/model/finding'
import { groupBy } from '@/lib/model/list-map'
import { counted } from '@/lib/model/prose'
import { CommentForm } from './comment-form'
import { DiffLine } from './diff-line'
import { type DiffRow, diffRows, isNearAny } from './diff-rows'
import type { Anchor, Proposal } from './proposal'
import { Thread } from './thread'

const EXCERPT_LENGTH = 500

interface TextDiffProps extends Pick<Anchor, 'part'> {
  proposal: Proposal
  resourceKey: Anchor['key']
  before?: string
  after?: string
  findings: Finding[]
}

/** A thread follows its line's text as later revisions move it. Where that text is gone, it stays in the activity. */
function rowOfThread(rows: DiffRow[], { side, line, excerpt }: Anchor): DiffRow | undefined {
  const distance = (row: DiffRow): number => Math.abs((row[side] ?? row.before ?? 0) - line)
  return rows
    .filter(({ text }) => text.slice(0, EXCERPT_LENGTH) === excerpt)
    .sort((first, second) => distance(first) - distance(second))[0]
}

export function TextDiff({ proposal, resourceKey: key, part, before, after, findings }: TextDiffProps): ReactNode {
  const rows = useMemo(() => diffRows(before, after), [before, after])
  const [isUnfolded, setUnfolded] = useState(false)
  const [commentingOn, setCommentingOn] = useState<DiffRow>()

  const threads = groupBy(proposal.comments, ({ anchor }) =>
    anchor?.key === key && anchor.part === part ? rowOfThread(rows, anchor) : undefined,
  )
  const findingsOn = (row: DiffRow): Finding[] =>
    findings.filter(({ line }) => line !== undefined && line === row.after)
  const matters = rows.map((row) => !row.before || !row.after || threads.has(row) || findingsOn(row).length > 0)
  const isShown = isUnfolded ? rows.map(() => true) : isNearAny(matters)
  const anchorOf = ({ before: old = 0, after: next, text }: DiffRow): Anchor => ({
    key,
    part,
    side: next ? 'after' : 'before',
    line: next ?? old,
    excerpt: text.slice(0, EXCERPT_LENGTH),
  })

  return (
    <div className="font-mono text-xs/5">
      {rows.map((row, index) => {
        if (!isShown[index]) {
          if (index > 0 && !isShown[index - 1]) return null
          const end = isShown.indexOf(true, index)
          return (
            <button
              key={index}
              onClick={() => setUnfolded(true)}
              className="bg-subtle text-muted hover:text-ink flex w-full items-center gap-2 px-4 py-1 font-sans -outline-offset-2"
            >
              <UnfoldVertical className="size-3.5" />
              {counted((end < 0 ? rows.length : end) - index, 'unchanged line')}
            </button>
          )
        }
        const notes = [
          ...findingsOn(row).map((finding, position) => <FindingView key={`finding ${position}`} finding={finding} />),
          ...(threads.get(row) ?? []).map((first) => <Thread key={first.id} proposal={proposal} first={first} />),
          ...(commentingOn === row
            ? [
                <CommentForm
                  key="form"
                  proposalId={proposal.id}
                  anchor={anchorOf(row)}
                  onClose={() => setCommentingOn(undefined)}
                />,
              ]
            : []),
        ]
        return (
          <Fragment key={index}>
            <DiffLine row={row}>
              {proposal.me.mayComment && (
                <button
                  aria-label={`Comment on ${row.after ? 'line' : 'removed line'} ${row.after ?? row.before}`}
                  onClick={() => setCommentingOn(row)}
                  className="bg-accent-solid grid size-5 place-items-center rounded text-white opacity-0 group-hover:opacity-100 focus-visible:opacity-100 pointer-coarse:text-muted pointer-coarse:bg-transparent pointer-coarse:opacity-100"
                >
                  <MessageSquarePlus className="size-3" />
                </button>
              )}
            </DiffLine>
            {notes.length > 0 && <div className="bg-subtle space-y-3 border-y p-3">{notes}</div>}
          </Fragment>
        )
      })}
    </div>
  )
}
