'use client'

import { useMemo } from 'react'
import { api } from '@/lib/client/hooks'
import type { Checker } from './checker'
import type { History, Subject } from './documents'
import { type Answered, useAnswer } from './use-answer'

const PAUSE_MILLISECONDS = 150

/** What a schema is compared with. The published answer holds until settings, or a proposal, could change it. */
export function useHistory(checker: Checker, subject: Subject, yaml: string): Answered<History | undefined> {
  const { kind, name, published, proposal, history } = subject
  const isAsked = kind === 'Schema' && (!history || !!proposal || yaml !== published?.yaml)
  const asked = useAnswer(
    useMemo(() => (isAsked ? { yaml, proposal } : undefined), [isAsked, yaml, proposal]),
    async ({ yaml, proposal }, signal) => {
      const { resources } = await checker.run('checkTexts', { texts: { yaml, text: '' }, kind, name }, { signal })
      const schema = resources?.[0]
      if (schema?.kind !== 'Schema') return undefined
      return api('POST /drafts/history', { schema, proposal: proposal?.id }, { signal })
    },
    PAUSE_MILLISECONDS,
  )
  return { ...asked, answer: (isAsked && asked.answer) || history }
}
