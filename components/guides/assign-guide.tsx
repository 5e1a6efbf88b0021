'use client'

import type { ReactNode } from 'react'
import { KIND_LOOKS } from '@/components/catalog/kinds'
import { Choice, Choices, Field, Input } from '@/components/ui/form'
import { NameSelect } from '@/components/ui/name-controls'
import { allOf } from '@/lib/model/prose'
import { blanksIn, Guide, Step } from './guide'
import type { KnownNames } from './known-names'
import { useAnswers } from './use-answers'

const KINDS = ['Event', 'Schema', 'Channel', 'Service', 'Source', 'Broker'] as const

export function AssignGuide({ known }: { known: KnownNames }): ReactNode {
  const { answers, change, bind, forget } = useAnswers('assign', {
    pattern: '',
    kinds: KINDS.slice(0, 3),
    owner: '',
    domain: '',
    keepsExisting: false,
  })
  const { kinds, owner, domain } = answers
  const pattern = answers.pattern.trim()
  const input = { ...answers, pattern, owner: owner || undefined, domain: domain || undefined }
  const missing = blanksIn({ 'the names': pattern, 'a kind': kinds[0], 'an owner or a domain': owner || domain })

  return (
    <Guide
      route="POST /drafts/assignment"
      input={input}
      missing={missing}
      title={`Assign ${pattern} to ${allOf([owner, domain].filter(Boolean))}`}
      maySend={known.maySend}
      onSent={forget}
    >
      <Step title="Which resources">
        <Field label="Names" hint="* stands for any text. Letter case counts.">
          <Input placeholder="com.example.order.*" {...bind('pattern')} />
        </Field>
        <Choices legend="Kinds">
          <div className="grid grid-cols-2 gap-1.5">
            {KINDS.map((kind) => (
              <Choice
                key={kind}
                checked={kinds.includes(kind)}
                onChange={({ target }) =>
                  change({ kinds: target.checked ? [...kinds, kind] : kinds.filter((other) => other !== kind) })
                }
              >
                {KIND_LOOKS[kind].plural}
              </Choice>
            ))}
          </div>
        </Choices>
      </Step>
      <Step title="What they get">
        <Field label="Owner">
          <NameSelect none="Leave as it is" names={known.teams} {...bind('owner')} />
        </Field>
        <Field label="Domain" hint="For events, channels and services.">
          <NameSelect none="Leave as it is" names={known.domains} {...bind('domain')} />
        </Field>
        <Choice checked={answers.keepsExisting} onChange={({ target }) => change({ keepsExisting: target.checked })}>
          Only where there is none yet
        </Choice>
      </Step>
    </Guide>
  )
}
