'use client'

import { Pencil } from 'lucide-react'
import type { ReactNode } from 'react'
import { KIND_LOOKS } from '@/components/catalog/kinds'
import { ResourceName } from '@/components/catalog/resource-name'
import { ProposalLive } from '@/components/live/proposal-live'
import { Badge } from '@/components/ui/badge'
import { Button, ButtonLink } from '@/components/ui/button'
import { ErrorNote } from '@/components/ui/callout'
import { ChoiceLinks } from '@/components/ui/choice-links'
import { Pagination } from '@/components/ui/pagination'
import { Nothing, Panel } from '@/components/ui/panel'
import { Unanswered } from '@/components/ui/unanswered'
import type { Output } from '@/lib/client/api-client'
import { useAction, useApi } from '@/lib/client/hooks'
import { intoLayoutOf, laidOut } from '@/lib/formats/lay-out'
import { splitKey } from '@/lib/model/keys'
import { editPath, withQuery } from '@/lib/model/page-paths'
import type { Proposal } from './proposal'
import { SettingsHeading } from './settings-heading'
import { TextDiff } from './text-diff'

type File = Output<'GET /proposals/:id/files'>['files'][number]

const textOf = (side: File['after']): string | undefined =>
  side?.resource.kind === 'Schema' ? laidOut(side.resource.text) : undefined

function FileDiff({
  proposal,
  file: { key, before, after, findings },
  mayDrop,
}: {
  proposal: Proposal
  file: File
  mayDrop: boolean
}): ReactNode {
  const { kind, name } = splitKey(key)
  const { icon: Icon, label } = KIND_LOOKS[kind]
  const { id, revision } = proposal
  const drop = useAction('POST /proposals/:id/revisions')
  const inText = findings.filter(({ within }) => within)
  const parts = (
    [
      {
        part: 'text',
        before: textOf(before),
        after: textOf(after),
        findings: after?.resource.kind === 'Schema' ? inText.map(intoLayoutOf(after.resource.text)) : inText,
      },
      {
        part: 'resource',
        before: before?.yaml,
        after: after?.yaml,
        findings: findings.filter(({ within }) => !within),
      },
    ] as const
  ).filter((diff) => diff.before !== diff.after)

  return (
    <Panel
      title={
        <>
          <Icon role="img" aria-label={label} className="text-muted size-3.5" />
          <span>
            <ResourceName of={{ kind, name }} />
          </span>
          {!before && <Badge tone="good">New</Badge>}
          {!after && <Badge tone="bad">Removed</Badge>}
        </>
      }
      actions={
        proposal.me.mayRevise && (
          <>
            {mayDrop && (
              <Button tone="ghost" isSmall onClick={() => drop.mutate({ id, revision, drop: [key] })}>
                Leave out
              </Button>
            )}
            {after && (
              <ButtonLink isSmall href={withQuery(editPath(key), { proposal: id })}>
                <Pencil />
                Edit
              </ButtonLink>
            )}
          </>
        )
      }
    >
      <ErrorNote error={drop.error} />
      <div className="divide-y">
        {parts.map((diff, index) => (
          <div key={diff.part}>
            {index > 0 && <SettingsHeading />}
            <TextDiff proposal={proposal} resourceKey={key} {...diff} />
          </div>
        ))}
      </div>
    </Panel>
  )
}

export function ProposalFiles({
  proposal,
  since,
  page,
}: {
  proposal: Proposal
  since?: string
  page?: string
}): ReactNode {
  const { id, revision, me } = proposal
  const query = useApi('GET /proposals/:id/files', { id, since, page, revision })
  const { data } = query
  const hrefOf = (view: object): string => withQuery(`/proposals/${id}`, { tab: 'diff', ...view })
  const choices = [
    { label: 'All changes', href: hrefOf({}), isCurrent: !since },
    ...proposal.revisions.slice(0, -1).map(({ number }) => ({
      label: number === me.lastReviewed ? 'Since my last review' : `Since revision ${number}`,
      href: hrefOf({ since: number }),
      isCurrent: since === String(number),
    })),
  ]

  return (
    <div className="space-y-4">
      {choices.length > 1 && <ChoiceLinks label="Compare with" choices={choices} />}
      <Unanswered query={query} label="Loading the changes" />
      {data?.total === 0 && (
        <Panel>
          <Nothing>Nothing differs.</Nothing>
        </Panel>
      )}
      {data?.files.map((file) => (
        <FileDiff key={file.key} proposal={proposal} file={file} mayDrop={!since && data.total > 1} />
      ))}
      <ProposalLive id={id} revision={revision} />
      {data && <Pagination page={page} total={data.total} hrefOf={(number) => hrefOf({ since, page: number })} />}
    </div>
  )
}
