'use client'

import { type ReactNode, useState } from 'react'
import { Callout } from '@/components/ui/callout'
import { DialogEnd } from '@/components/ui/dialog-end'
import { Choice, Choices, Field, Form, Input } from '@/components/ui/form'
import { NameSelect } from '@/components/ui/name-controls'
import type { DropReason, HitListRow } from '@/lib/model/kinds/hit-list'
import { DROP_LABELS, seenToChange } from '@/lib/sources/rows'

const QUESTIONS = {
  static: 'What shows that it never updates?',
  credentials: 'What does access take?',
  duplicate: 'Which kept row has the same data?',
}

interface DropFormProps {
  rows: HitListRow[]
  kept: string[]
  onDrop(drop: DropReason): void
  onClose(): void
}

export function DropForm({ rows, kept, onDrop, onClose }: DropFormProps): ReactNode {
  const [reason, setReason] = useState<DropReason['reason']>('static')
  const changing = reason === 'static' ? rows.find(seenToChange) : undefined
  return (
    <Form
      onSubmit={({ text }) => {
        onDrop(reason === 'duplicate' ? { reason, of: text('evidence') } : { reason, evidence: text('evidence') })
        onClose()
      }}
    >
      <Choices legend="Reason">
        {Object.entries(DROP_LABELS).map(([value, label]) => (
          <Choice
            key={value}
            type="radio"
            name="reason"
            checked={value === reason}
            onChange={() => setReason(value as typeof reason)}
          >
            {label}
          </Choice>
        ))}
      </Choices>
      <Field label={QUESTIONS[reason]}>
        {reason === 'duplicate' ? (
          <NameSelect
            name="evidence"
            required
            names={kept}
            none={kept.length > 0 ? 'Choose one' : 'No other row is kept yet'}
          />
        ) : (
          <Input name="evidence" required pattern=".*\S.*" autoComplete="off" />
        )}
      </Field>
      {changing && <Callout tone="warn">The samples of {changing.id} differ, so it is not static.</Callout>}
      <DialogEnd label="Drop" disabled={!!changing} />
    </Form>
  )
}
