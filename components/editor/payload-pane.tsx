'use client'

import { type ReactNode, useMemo } from 'react'
import { Badge } from '@/components/ui/badge'
import { Button } from '@/components/ui/button'
import { Callout, ErrorNote } from '@/components/ui/callout'
import { Field, Textarea } from '@/components/ui/form'
import { counted } from '@/lib/model/prose'
import type { Checker } from './checker'
import type { History } from './documents'
import { useAnswer } from './use-answer'

const MOST_PROBLEMS = 20

interface PayloadPaneProps {
  checker: Checker
  history?: History
  text: string
  payload: string
  onChange(payload: string): void
}

export function PayloadPane({ checker, history, text, payload, onChange }: PayloadPaneProps): ReactNode {
  const { answer, error } = useAnswer(
    useMemo(() => ({ text, payload, history }), [text, payload, history]),
    ({ history, ...input }, signal) => checker.run('tryPayload', input, { history, signal }),
  )
  return (
    <div className="space-y-3 p-4">
      <Field label="Payload" hint="As JSON. It is checked in your browser, and is neither sent nor kept.">
        <Textarea
          rows={12}
          spellCheck={false}
          placeholder="Paste an event's data"
          className="font-mono text-xs/5"
          value={payload}
          onChange={({ target }) => onChange(target.value)}
        />
      </Field>
      <ErrorNote error={error} />
      {answer?.fault && <Callout tone="bad">{answer.fault}</Callout>}
      <ul className="divide-y rounded-lg border text-sm empty:hidden">
        {answer?.versions.map(({ label, problems, example }) => (
          <li key={label} aria-label={label} className="space-y-1.5 px-3 py-2">
            <div className="flex items-center gap-2">
              <span className="font-medium">{label}</span>
              <span aria-live="polite" className="flex">
                {problems &&
                  (problems.length === 0 ? (
                    <Badge tone="good">Accepts it</Badge>
                  ) : (
                    <Badge tone="bad">Rejects it</Badge>
                  ))}
              </span>
              <Button
                isSmall
                tone="ghost"
                className="-mr-1 ml-auto"
                disabled={!example}
                onClick={() => onChange(example ?? '')}
              >
                Use its example
              </Button>
            </div>
            {problems?.slice(0, MOST_PROBLEMS).map(({ pointer, message }, index) => (
              <p key={index} className="wrap-anywhere">
                {pointer && <span className="text-muted mr-1.5 font-mono text-xs">{pointer}</span>}
                {message}
              </p>
            ))}
            {problems && problems.length > MOST_PROBLEMS && (
              <p className="text-muted">And {counted(problems.length - MOST_PROBLEMS, 'more problem')}.</p>
            )}
          </li>
        ))}
      </ul>
    </div>
  )
}
