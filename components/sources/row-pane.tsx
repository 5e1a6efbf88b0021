'use client'

import type { ReactNode } from 'react'
import { NameSelect } from '@/components/guides/name-controls'
import { Button } from '@/components/ui/button'
import { Code } from '@/components/ui/code'
import { DialogButton } from '@/components/ui/dialog-button'
import { Choice, Field, Input } from '@/components/ui/form'
import { Nothing, Panel } from '@/components/ui/panel'
import { Time } from '@/components/ui/time'
import type { HitListRow } from '@/lib/model/kinds/hit-list'
import type { Source } from '@/lib/model/kinds/source'
import { allOf, counted } from '@/lib/model/prose'
import type { Resource } from '@/lib/model/resource'
import { discrepanciesOf } from '@/lib/sources/discrepancies'
import { recordPaths } from '@/lib/sources/observation'
import { DROP_LABELS, seenToChange, withSample } from '@/lib/sources/rows'
import { EventForm } from './event-form'
import { RowBadges } from './row-badges'
import { SampleForm } from './sample-form'
import type { Audit } from './use-source-draft'

interface RowProps {
  source: Source
  row: HitListRow
  onChange(update: (row: HitListRow) => HitListRow, drafted?: Resource[]): void
}

function Samples({ source, row, onChange }: RowProps): ReactNode {
  const { samples = [] } = row
  const [last, isChanging] = [samples.at(-1), seenToChange(row)]
  const adding = (isLive: boolean, label: string, title: string): ReactNode => (
    <DialogButton
      isSmall
      label={label}
      title={title}
      description="Long lists are cut short, and credentials are left out."
    >
      {(close) => (
        <SampleForm
          source={source.name}
          row={row}
          isLive={isLive}
          onClose={close}
          onSample={(sample) => onChange((held) => withSample(held, sample))}
        />
      )}
    </DialogButton>
  )
  const actions = (
    <>
      {last && (
        <Button isSmall tone="ghost" onClick={() => onChange((held) => ({ ...held, samples: samples.slice(0, -1) }))}>
          Remove last
        </Button>
      )}
      {adding(false, 'Paste', 'Add a sample')}
      {adding(true, 'Probe', 'Probe upstream')}
    </>
  )
  return (
    <Panel title="Samples" count={samples.length} actions={actions} className="[&_pre]:max-h-72">
      {last ? (
        <>
          <p className="text-muted border-b px-4 py-2 text-xs wrap-anywhere">
            {last.origin} · <Time at={last.at} />
            {isChanging !== undefined && (
              <strong className="text-ink font-medium">
                {' '}
                · {isChanging ? 'The data changes.' : 'No change was seen.'}
              </strong>
            )}
          </p>
          <Code label="The latest sample" text={JSON.stringify(last.body, null, 2)} />
        </>
      ) : (
        <div className="p-4">
          <Field label="If it cannot be reached, say why">
            <Input
              value={row.unreachable ?? ''}
              onChange={({ target }) => onChange((held) => ({ ...held, unreachable: target.value || undefined }))}
            />
          </Field>
        </div>
      )}
    </Panel>
  )
}

function Discrepancies({ row, onChange }: RowProps): ReactNode {
  const found = discrepanciesOf(row)
  const record = (field: string, note: string): void =>
    onChange((held) => ({
      ...held,
      discrepancies: [
        ...(held.discrepancies ?? []).filter((other) => other.field !== field),
        ...(note ? [{ field, note }] : []),
      ],
    }))
  if (found.length === 0) return null
  return (
    <Panel title="Where samples and documentation differ" count={found.length}>
      <div className="max-h-80 space-y-3 overflow-y-auto p-4">
        {found.map(({ field, difference, note = '' }) => (
          <Field key={field} label={field} hint={difference}>
            <Input
              placeholder="What to go by, and why"
              value={note}
              onChange={({ target }) => record(field, target.value)}
            />
          </Field>
        ))}
      </div>
    </Panel>
  )
}

function Model({ source, row, audit, onChange }: RowProps & { audit?: Audit }): ReactNode {
  const { id, keep = [], records } = row
  const coverage = audit?.coverage.find((of) => of.id === id)
  const paths = recordPaths(row)
  const action = (
    <DialogButton
      isSmall
      label="Draft event"
      title="Draft an event"
      description="With its JSON Structure schema and Avro twin. Where upstream describes nothing, the gap is left for you to fill in the proposal."
    >
      {(close) => (
        <EventForm
          source={source}
          row={row}
          events={audit?.events.map(({ name }) => name) ?? []}
          onClose={close}
          onModel={(event, drafted) => onChange((held) => ({ ...held, keep: [...new Set([...keep, event])] }), drafted)}
        />
      )}
    </DialogButton>
  )
  return (
    <Panel title="Model" actions={action}>
      <div className="space-y-3 p-4 text-sm wrap-anywhere">
        <p>{keep.length > 0 ? `Modelled by ${allOf(keep)}.` : 'No event models it yet.'}</p>
        {coverage && keep.length > 0 && (
          <p className="text-muted">
            {coverage.fields - coverage.unmodelled.length} of {counted(coverage.fields, 'sampled field')} modelled.
            {coverage.unmodelled.length > 0 && ` Missing: ${coverage.unmodelled.join(', ')}.`}
          </p>
        )}
        {paths.length > 0 && (
          <Field label="One event for each">
            <NameSelect
              names={paths}
              none="Whole body"
              value={records ?? ''}
              onChange={({ target }) => onChange((held) => ({ ...held, records: target.value || undefined }))}
            />
          </Field>
        )}
      </div>
    </Panel>
  )
}

export function RowPane({ audit, ...props }: RowProps & { audit?: Audit }): ReactNode {
  const { row, onChange } = props
  const { id, summary, drop, upstream } = row
  return (
    <div className="min-w-0 space-y-3">
      <Panel
        title={<span className="font-mono text-[0.8125rem] wrap-anywhere">{id}</span>}
        actions={<RowBadges row={row} />}
      >
        {summary && <Nothing>{summary}</Nothing>}
        <div className={`space-y-3 px-4 pb-4 text-sm wrap-anywhere ${summary ? '' : 'pt-4'}`}>
          {drop && (
            <p>
              <strong className="font-medium">{DROP_LABELS[drop.reason]}:</strong>{' '}
              {drop.reason === 'duplicate' ? drop.of : drop.evidence}
            </p>
          )}
          <Field label="Update rate">
            <Input
              value={row.updateRate ?? ''}
              onChange={({ target }) => onChange((held) => ({ ...held, updateRate: target.value || undefined }))}
            />
          </Field>
          <Choice
            checked={!!row.isReference}
            onChange={({ target }) => onChange((held) => ({ ...held, isReference: target.checked || undefined }))}
          >
            Reference data, such as stations or routes
          </Choice>
          {upstream && upstream !== 'gone' && (
            <Button isSmall onClick={() => onChange((held) => ({ ...held, upstream: undefined }))}>
              Mark as seen
            </Button>
          )}
        </div>
      </Panel>
      <Samples {...props} />
      {row.keep && <Model {...props} audit={audit} />}
      <Discrepancies {...props} />
    </div>
  )
}
