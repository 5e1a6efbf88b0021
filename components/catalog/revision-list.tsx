import { FileCheck } from 'lucide-react'
import type { ReactNode } from 'react'
import { receiptDownload } from '@/components/audit/receipt-download'
import { Badge } from '@/components/ui/badge'
import { buttonClass, ButtonLink } from '@/components/ui/button'
import { Link } from '@/components/ui/link'
import { Panel } from '@/components/ui/panel'
import { Time } from '@/components/ui/time'
import type { Output } from '@/lib/client/api-client'
import { withQuery } from '@/lib/model/page-paths'
import { allOf } from '@/lib/model/prose'

export type Revision = Output<'GET /resources/:kind/:name'>['revisions'][number]

const LATEST = 5

function groundsOf({ mode, by, approvers }: Revision): string {
  return {
    reviewed: `Approved by ${allOf(approvers)}`,
    emergency: `Published as an emergency by ${allOf(approvers)}`,
    exempt: `Published by ${by}, with no review needed`,
    imported: `Imported by ${by}, unreviewed`,
    direct: `Changed by ${by}, as an admin`,
  }[mode]
}

export function RevisionList({
  revisions,
  hrefOfVersion,
}: {
  revisions: Revision[]
  hrefOfVersion?(version: number): string
}): ReactNode {
  return (
    <ol className="divide-y text-sm">
      {revisions.map((revision) => {
        const { ledgerIndex: index, version, proposal, removed, at } = revision
        const badge = version !== undefined && <Badge tone="accent">Version {version}</Badge>
        return (
          <li key={index} className="flex flex-wrap items-center gap-x-3 gap-y-1 px-4 py-2.5">
            {version !== undefined && hrefOfVersion ? (
              <Link href={hrefOfVersion(version)} className="flex">
                {badge}
              </Link>
            ) : (
              badge
            )}
            {removed && <Badge tone="bad">Removed</Badge>}
            <div className="min-w-0 flex-1 basis-36">
              {proposal && (
                <Link
                  href={`/proposals/${proposal.id}`}
                  className="hover:text-accent block font-medium wrap-anywhere hover:underline"
                >
                  {proposal.title}
                </Link>
              )}
              <p className="text-muted">
                {groundsOf(revision)} · <Time at={at} />
              </p>
            </div>
            {!removed && (
              <a
                {...receiptDownload(index)}
                className={buttonClass({ tone: 'ghost', isSmall: true, className: '-mr-2' })}
              >
                <FileCheck />
                <span className="max-sm:sr-only">Receipt</span>
              </a>
            )}
          </li>
        )
      })}
    </ol>
  )
}

interface LatestVersionsProps {
  path: string
  schema?: string
  revisions: Revision[]
  /** By default, a version leads to what it changed. */
  hrefOfVersion?(version: number): string
}

export function LatestVersions({ path, schema, revisions, hrefOfVersion }: LatestVersionsProps): ReactNode {
  const diffPath = (to?: number): string => withQuery(path, { tab: 'versions', schema, to })
  const compare = revisions.length > 1 && (
    <ButtonLink isSmall href={diffPath()}>
      {revisions.length > LATEST ? 'See all, and compare' : 'Compare'}
    </ButtonLink>
  )
  return (
    <Panel title="Versions" count={revisions.length} actions={compare}>
      <RevisionList revisions={revisions.slice(0, LATEST)} hrefOfVersion={hrefOfVersion ?? diffPath} />
    </Panel>
  )
}
