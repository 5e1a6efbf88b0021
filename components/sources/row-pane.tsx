'use client'

import type { ReactNode } from 'react'
import { Button } from '@/components/ui/button'
import { Choice, Field, Input } from '@/components/ui/form'
import { Panel } from '@/components/ui/panel'
import { DROP_LABELS } from '@/lib/sources/rows'
import { DiscrepanciesPanel } from './discrepancies-panel'
import { ModelPanel } from './model-panel'
import { RowBadges } from './row-badges'
import type { RowProps } from './row-props'
import { SamplesPanel } from './samples-panel'
import type { Audit } from './use-source-draft'

export function RowPane({ audit, ...props }: RowProps & { audit?: Audit }): ReactNode {
  const { row, onChange } = props
  const { id, summary, drop, upstream } = row
  return (
    <div className="min-w-0 space-y-3">
      <Panel
        title={<span className="font-mono text-[0.8125rem] wrap-anywhere">{id}</span>}
        actions={<RowBadges row={row} />}
      >
        <div className="space-y-3 p-4 text-sm wrap-anywhere">
          {summary && <p className="text-muted">{summary}</p>}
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
      <SamplesPanel {...props} />
      {row.keep && <ModelPanel {...props} audit={audit} />}
      <DiscrepanciesPanel {...props} />
    </div>
  )
}
