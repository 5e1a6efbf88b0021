'use client'

import type { ReactNode } from 'react'
import { DialogButton } from '@/components/ui/dialog-button'
import { Field } from '@/components/ui/form'
import { NameSelect } from '@/components/ui/name-controls'
import { Panel } from '@/components/ui/panel'
import { allOf, counted } from '@/lib/model/prose'
import { recordPaths } from '@/lib/sources/observation'
import { EventForm } from './event-form'
import type { RowProps } from './row-props'
import type { Audit } from './use-source-draft'

export function ModelPanel({ source, row, audit, onChange }: RowProps & { audit?: Audit }): ReactNode {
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
