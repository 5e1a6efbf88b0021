import { ArrowRight, UnfoldVertical } from 'lucide-react'
import type { ReactNode } from 'react'
import { DiffLine } from '@/components/review/diff-line'
import { type DiffRow, diffRows, isNearAny } from '@/components/review/diff-rows'
import { FieldChangeList } from '@/components/review/field-changes'
import { FilterForm, FilterSelect } from '@/components/ui/filter-form'
import { Nothing, Panel } from '@/components/ui/panel'
import type { Output } from '@/lib/client/api-client'
import { laidOut } from '@/lib/formats/lay-out'
import { withQuery } from '@/lib/model/page-paths'
import { counted } from '@/lib/model/prose'
import { type Revision, RevisionList } from './revision-list'

const MOST_LINES = 3000

interface VersionDiffProps {
  path: string
  /** On an event's page, which of its schemas this is. */
  schema?: string
  diff: Output<'GET /schemas/:name/diff'>
  revisions: Revision[]
}

function TextChanges({ before, after }: { before: string; after: string }): ReactNode {
  const rows = diffRows(before, after)
  const isShown = isNearAny(rows.map((row) => !row.before || !row.after))
  const runs: { isShown: boolean; rows: DiffRow[] }[] = []
  let linesLeft = MOST_LINES
  rows.forEach((row, index) => {
    const shows = Boolean(isShown[index]) && linesLeft-- > 0
    const run = runs.at(-1)
    if (run?.isShown === shows) run.rows.push(row)
    else runs.push({ isShown: shows, rows: [row] })
  })
  return (
    <div className="font-mono text-xs/5">
      {runs.map((run, index) => {
        const lines = run.rows.map((row, position) => <DiffLine key={position} row={row} />)
        if (run.isShown) return <div key={index}>{lines}</div>
        const label = counted(
          run.rows.length,
          run.rows.every((row) => row.before && row.after) ? 'unchanged line' : 'more line',
        )
        const className = 'bg-subtle text-muted flex items-center gap-2 px-4 py-1 font-sans -outline-offset-2'
        return rows.length > MOST_LINES ? (
          <p key={index} className={className}>
            {label}
          </p>
        ) : (
          <details key={index}>
            <summary className={`${className} hover:text-ink`}>
              <UnfoldVertical className="size-3.5" />
              {label}
            </summary>
            {lines}
          </details>
        )
      })}
    </div>
  )
}

export function VersionDiff({ path, schema, diff, revisions }: VersionDiffProps): ReactNode {
  const { versions, from, to, fields } = diff
  const options = versions.toReversed().map((version) => (
    <option key={version} value={version}>
      Version {version}
    </option>
  ))
  return (
    <div className="grid grid-cols-[minmax(0,1fr)] items-start gap-5 xl:grid-cols-[minmax(0,1fr)_26rem]">
      <div className="space-y-4">
        {versions.length > 1 && (
          <FilterForm>
            <input type="hidden" name="tab" value="versions" />
            <input type="hidden" name="schema" value={schema ?? ''} />
            <FilterSelect name="from" aria-label="From version" value={String(from.version)}>
              {options}
            </FilterSelect>
            <ArrowRight className="text-muted" />
            <FilterSelect name="to" aria-label="To version" value={String(to.version)}>
              {options}
            </FilterSelect>
          </FilterForm>
        )}
        {from.version === to.version ? (
          <Panel>
            <Nothing>
              {versions.length > 1 ? 'Choose two different versions to compare.' : 'There is only one version so far.'}
            </Nothing>
          </Panel>
        ) : (
          <>
            <Panel title="Fields that differ" count={fields.length}>
              {fields.length > 0 ? <FieldChangeList changes={fields} /> : <Nothing>Both have the same fields.</Nothing>}
            </Panel>
            <Panel title="Text">
              <TextChanges before={laidOut(from.text)} after={laidOut(to.text)} />
            </Panel>
          </>
        )}
      </div>
      <Panel title="Versions" count={versions.length}>
        <RevisionList
          revisions={revisions}
          hrefOfVersion={(version) => withQuery(path, { tab: 'versions', schema, to: version })}
        />
      </Panel>
    </div>
  )
}
