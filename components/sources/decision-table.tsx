'use client'

import { type ReactNode, useMemo, useRef, useState } from 'react'
import { Button } from '@/components/ui/button'
import { Dialog } from '@/components/ui/dialog'
import { Input, Select } from '@/components/ui/form'
import { Nothing, Panel } from '@/components/ui/panel'
import type { HitListRow } from '@/lib/model/kinds/hit-list'
import type { Source } from '@/lib/model/kinds/source'
import { counted } from '@/lib/model/prose'
import type { Resource } from '@/lib/model/resource'
import { decisionOf, needsSample } from '@/lib/sources/rows'
import { DropForm } from './drop-form'
import { DECISION_LOOKS } from './row-badges'
import { RowList, type Verb } from './row-list'
import { RowPane } from './row-pane'
import type { Audit } from './use-source-draft'

type Filter = (row: HitListRow) => unknown

const FILTERS: Record<string, Filter> = {
  'All rows': () => true,
  ...Object.fromEntries(
    Object.entries(DECISION_LOOKS).map(([decision, { label }]): [string, Filter] => [
      label,
      (row) => decisionOf(row) === decision,
    ]),
  ),
  'Not modelled yet': ({ keep }) => keep?.length === 0,
  'No sample': needsSample,
  'New, changed or gone': ({ upstream }) => upstream,
}
const VERBS: [Verb, string][] = [
  ['keep', 'Keep'],
  ['drop', 'Drop'],
  ['undecide', 'Undecide'],
]

interface DecisionTableProps {
  source: Source
  rows: HitListRow[]
  audit?: Audit
  onChange(ids: ReadonlySet<string>, update: (row: HitListRow) => HitListRow, drafted?: Resource[]): void
}

export function DecisionTable({ source, rows, audit, onChange }: DecisionTableProps): ReactNode {
  const [filter, setFilter] = useState('All rows')
  const [words, setWords] = useState('')
  const [cursor, setCursor] = useState({ id: '', index: 0 })
  const [selected, select] = useState<ReadonlySet<string>>(new Set())
  const [isDropping, setDropping] = useState(false)

  // A slip of the finger must not cost a row its events: keeping it again brings them back.
  const formerEvents = useRef(new Map<string, string[]>())

  const shown = useMemo(() => {
    const wanted = words.toLowerCase().split(/\s+/)
    const matches = ({ id, tag, summary }: HitListRow): boolean =>
      wanted.every((word) => [id, tag, summary].join(' ').toLowerCase().includes(word))
    return rows.filter((row) => FILTERS[filter]?.(row) && (!words || matches(row)))
  }, [rows, filter, words])
  // When the current row leaves the filter, the one that takes its place is next.
  const held = shown.findIndex(({ id }) => id === cursor.id)
  const current = held < 0 ? Math.min(cursor.index, shown.length - 1) : held
  const row = shown[current]
  const chosen = shown.filter(({ id }) => selected.has(id))
  const targets = chosen.length > 0 ? chosen : row ? [row] : []

  const moveTo = (index: number): void => setCursor({ id: shown[index]?.id ?? '', index })
  const decide = (decision: (row: HitListRow) => Pick<HitListRow, 'keep' | 'drop'>): void => {
    const unflagged = ({ upstream }: HitListRow): HitListRow['upstream'] => (upstream === 'gone' ? upstream : undefined)
    for (const { id, keep } of targets) if (keep) formerEvents.current.set(id, keep)
    onChange(new Set(targets.map(({ id }) => id)), (one) => ({
      ...one,
      keep: undefined,
      drop: undefined,
      upstream: unflagged(one),
      ...decision(one),
    }))
    select(new Set())
  }
  const act = (verb: Verb): void => {
    if (verb === 'drop') return setDropping(targets.length > 0)
    decide(({ id }) => (verb === 'keep' ? { keep: formerEvents.current.get(id) ?? [] } : {}))
  }
  const actAndAdvance = (verb: Verb): void => {
    act(verb)
    if (verb === 'keep' && chosen.length === 0) moveTo(Math.min(current + 1, shown.length - 1))
  }

  return (
    <div className="grid grid-cols-[minmax(0,1fr)] items-start gap-4 lg:grid-cols-[minmax(0,3fr)_minmax(0,2fr)]">
      <Panel className="lg:sticky lg:top-4">
        <div className="bg-subtle flex flex-wrap items-center gap-2 border-b px-4 py-2">
          <Input
            type="search"
            aria-label="Filter by words"
            placeholder="Filter"
            className="flex-1 basis-32"
            value={words}
            onChange={({ target }) => setWords(target.value)}
          />
          <Select aria-label="Show" value={filter} onChange={({ target }) => setFilter(target.value)}>
            {Object.keys(FILTERS).map((label) => (
              <option key={label}>{label}</option>
            ))}
          </Select>
        </div>
        <div className="flex flex-wrap items-center gap-1.5 border-b px-4 py-2 text-sm">
          <span role="status" className="text-muted">
            {chosen.length > 0 ? `${chosen.length} selected` : counted(shown.length, 'row')}
          </span>
          <Button
            isSmall
            tone="ghost"
            className="mr-auto"
            onClick={() => select(new Set(chosen.length > 0 ? [] : shown.map(({ id }) => id)))}
          >
            {chosen.length > 0 ? 'Select none' : 'Select all'}
          </Button>
          {VERBS.map(([verb, label]) => (
            <Button key={verb} isSmall disabled={!row} aria-keyshortcuts={label.charAt(0)} onClick={() => act(verb)}>
              {label}
              <kbd aria-hidden className="text-muted font-sans max-sm:hidden">
                {label.charAt(0)}
              </kbd>
            </Button>
          ))}
        </div>
        {row ? (
          <RowList
            rows={shown}
            current={current}
            selected={selected}
            onMove={moveTo}
            onSelect={select}
            onVerb={actAndAdvance}
          />
        ) : (
          <Nothing>No row matches.</Nothing>
        )}
      </Panel>
      {row && (
        <RowPane
          key={row.id}
          source={source}
          row={row}
          audit={audit}
          onChange={(update, drafted) => onChange(new Set([row.id]), update, drafted)}
        />
      )}
      {isDropping && (
        <Dialog
          title={`Drop ${counted(targets.length, 'row')}`}
          description="There are only these three reasons."

          onClose={() => setDropping(false)}
        >
          <DropForm
            rows={targets}
            kept={rows.flatMap((other) => (other.keep && !targets.includes(other) ? other.id : []))}
            onDrop={(drop) => decide(() => ({ drop }))}
            onClose={() => setDropping(false)}
          />
        </Dialog>
      )}
    </div>
  )
}
