'use client'

import type { ReactNode } from 'react'
import { Field, Input } from '@/components/ui/form'
import { Panel } from '@/components/ui/panel'
import { discrepanciesOf } from '@/lib/sources/discrepancies'
import type { RowProps } from './row-props'

export function DiscrepanciesPanel({ row, onChange }: RowProps): ReactNode {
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
