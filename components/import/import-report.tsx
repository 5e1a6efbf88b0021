import type { ReactNode } from 'react'
import { KIND_LOOKS } from '@/components/catalog/kinds'
import { FindingList } from '@/components/findings/finding-list'
import { Disclosure } from '@/components/ui/disclosure'
import { Link } from '@/components/ui/link'
import { Panel } from '@/components/ui/panel'
import { Stats } from '@/components/ui/stats'
import type { Output } from '@/lib/client/api-client'
import { describeManifests } from '@/lib/interchange/describe-manifests'
import { type Finding, isBlocking } from '@/lib/model/finding'
import { KINDS } from '@/lib/model/keys'
import { tally } from '@/lib/model/tally'

type Summary = Pick<Output<'POST /imports'>, 'counts' | 'manifests' | 'findings'>

export function KindCounts({ counts }: Pick<Summary, 'counts'>): ReactNode {
  return (
    <Stats
      stats={KINDS.filter((kind) => counts[kind] > 0).map((kind) => ({
        label: KIND_LOOKS[kind][counts[kind] === 1 ? 'label' : 'plural'],
        value: counts[kind],
      }))}
    />
  )
}

export function ImportTotals({ summary: { counts, manifests, findings } }: { summary: Summary }): ReactNode {
  const unreadable = findings.filter(isBlocking)
  return (
    <>
      <KindCounts counts={counts} />
      {manifests.manifests > 0 && <p className="text-muted text-sm">{describeManifests(manifests)}</p>}
      {unreadable.length > 0 && (
        <Panel title="Could not be read, and is left out" count={unreadable.length}>
          <FindingList findings={unreadable} />
        </Panel>
      )}
    </>
  )
}

export function ImportFindings({ findings, isImported }: { findings: Finding[]; isImported?: boolean }): ReactNode {
  const others = findings.filter((finding) => !isBlocking(finding))
  if (others.length === 0) return null
  return (
    <Panel
      title={isImported ? 'Findings, which block nothing' : 'Notes on the files'}
      count={others.length}
      actions={
        isImported && (
          <Link href="/health" className="text-accent text-sm hover:underline">
            Open Health
          </Link>
        )
      }
    >
      <div className="divide-y">
        {tally(others.map(({ rule }) => rule)).map(([rule, count]) => (
          <Disclosure
            key={rule}
            isRow
            label={
              <>
                <span className="text-ink mr-1 font-mono text-xs/5">{rule}</span> {count}
              </>
            }
          >
            <FindingList findings={others.filter((finding) => finding.rule === rule)} showsResource={isImported} />
          </Disclosure>
        ))}
      </div>
    </Panel>
  )
}
