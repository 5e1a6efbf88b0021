'use client'

import type { ReactNode } from 'react'
import { Button } from '@/components/ui/button'
import { Code } from '@/components/ui/code'
import { DialogButton } from '@/components/ui/dialog-button'
import { Field, Input } from '@/components/ui/form'
import { Panel } from '@/components/ui/panel'
import { Time } from '@/components/ui/time'
import { seenToChange, withSample } from '@/lib/sources/rows'
import type { RowProps } from './row-props'
import { SampleForm } from './sample-form'

export function SamplesPanel({ source, row, onChange }: RowProps): ReactNode {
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
