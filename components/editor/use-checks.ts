'use client'

import { useMemo } from 'react'
import type { Input, Output } from '@/lib/client/api-client'
import { api } from '@/lib/client/hooks'
import { isSame } from '@/lib/model/digest'
import type { Checker } from './checker'
import { combineFindings } from './combine-findings'
import type { EditorFinding, History, Subject, Texts } from './documents'
import { useAnswer } from './use-answer'
import type { EditDraft } from './use-edit-draft'
import { useHistory } from './use-history'
import type { LocalCheck } from './worker/check-texts'

const PAUSE_MILLISECONDS = 350

export type Edits = Input<'POST /checks'>['edits']

export interface Checks {
  /** The worker's last answer, which is at most a keystroke behind. */
  local?: LocalCheck
  /** Whether places and quick fixes hold for the texts as they stand. */
  isCurrent: boolean
  history?: History
  /** What would be sent. Absent while nothing can be. */
  edits?: Edits
  isChanged: boolean
  assessment?: Output<'POST /checks'>
  /** Whether the server has still to answer for this draft. */
  isAsking: boolean
  findings: EditorFinding[]
  error?: Error
  retry(): void
}

async function takenName({ kind, proposal }: Subject, name: string, signal: AbortSignal): Promise<string | undefined> {
  const { published, proposed } = await api('GET /drafts/start', { kind, name, proposal: proposal?.id }, { signal })
  if (published) return `${name} is in the catalog already.`
  return proposed && `${name} is in this proposal already.`
}

/** Checks a draft in the worker on each keystroke, and on the server once typing pauses. */
export function useChecks(checker: Checker, subject: Subject, { texts, origin }: EditDraft): Checks {
  const { kind, name, proposal } = subject
  const compared = useHistory(checker, subject, texts.yaml)
  const history = compared.answer
  const start = (subject.proposed ?? subject.published)?.resource

  const local = useAnswer(
    useMemo(() => ({ texts, history }), [texts, history]),
    async ({ texts, history }, signal) => ({
      texts,
      ...(await checker.run('checkTexts', { texts, kind, name }, { history, signal })),
    }),
  )
  const { resources, schema, texts: checked } = local.answer ?? {}
  const { base } = origin
  const edits = useMemo(
    () => resources?.map((resource, index) => ({ resource, base: index === 0 ? base : null })),
    [resources, base],
  )
  const isChanged = useMemo(() => !resources || !isSame(resources, [start]), [resources, start])

  const isWorthAsking = edits && schema?.isUsable !== false && (isChanged || proposal)
  const server = useAnswer(
    useMemo(
      () => (isWorthAsking && local.isCurrent ? { edits, texts: checked as Texts } : undefined),
      [isWorthAsking, local.isCurrent, edits, checked],
    ),
    async ({ edits, texts }, signal) => {
      const own = edits[0]?.resource.name ?? ''
      const message = name === undefined ? await takenName(subject, own, signal) : undefined
      const assessment = message ? undefined : await api('POST /checks', { edits, proposal: proposal?.id }, { signal })
      const refusal = {
        rule: 'file/invalid-resource',
        severity: 'error',
        pointer: '/name',
        fix: 'Choose another name.',
      } as const
      const findings = assessment?.findings ?? [{ ...refusal, message: message ?? '', resource: `${kind}/${own}` }]
      return { assessment, findings: await checker.run('placeFindings', { texts, findings }, { signal }) }
    },
    PAUSE_MILLISECONDS,
  )
  const failed = [compared, local, server].find(({ error }) => error)
  const told = isWorthAsking ? server.answer : undefined
  const findings = useMemo(
    () => combineFindings(local.answer?.findings ?? [], told?.findings ?? [], server.isCurrent),
    [local.answer, told, server.isCurrent],
  )

  return {
    local: local.answer,
    isCurrent: local.isCurrent,
    history,
    edits: told && !told.assessment ? undefined : edits,
    isChanged,
    assessment: told?.assessment,
    isAsking: !!isWorthAsking && !server.isCurrent && !server.error,
    findings,
    error: failed?.error,
    retry: () => failed?.retry(),
  }
}
