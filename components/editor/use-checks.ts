'use client'

import { useMemo } from 'react'
import type { Edits } from '@/components/review/send-form'
import type { Output } from '@/lib/client/api-client'
import { api } from '@/lib/client/hooks'
import { isSame } from '@/lib/model/digest'
import type { Finding } from '@/lib/model/finding'
import { keyOf, type Named } from '@/lib/model/keys'
import type { Checker } from './checker'
import { combineFindings } from './combine-findings'
import type { EditorFinding, History, Subject } from './documents'
import { useAnswer } from './use-answer'
import type { EditDraft } from './use-edit-draft'
import { useHistory } from './use-history'
import type { LocalCheck } from './worker/check-texts'

const PAUSE_MILLISECONDS = 350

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
  /** Whether the worker or the server has still to answer for this draft. */
  isBusy: boolean
  findings: EditorFinding[]
  error?: Error
  retry(): void
}

/** A new resource may not take a name that is in use, since it would replace that resource. */
async function refuseName(
  { kind, name }: Named,
  proposal: number | undefined,
  signal: AbortSignal,
): Promise<Finding | undefined> {
  const { published, proposed } = await api('GET /drafts/start', { kind, name, proposal }, { signal })
  if (!published && !proposed) return undefined
  return {
    rule: 'file/invalid-resource',
    severity: 'error',
    resource: keyOf({ kind, name }),
    pointer: '/name',
    message: `${name} is in ${published ? 'the catalog' : 'this proposal'} already.`,
    fix: 'Choose another name, or edit that one.',
  }
}

/** Checks a draft in the worker on each keystroke, and on the server once typing pauses. */
export function useChecks(checker: Checker, subject: Subject, { texts, origin }: EditDraft): Checks {
  const { kind, name, proposal } = subject
  const compared = useHistory(checker, subject, texts.yaml)
  const history = compared.answer
  const start = (subject.proposed ?? subject.published)?.resource
  const stored = start?.kind === 'Schema' ? start.text : undefined

  const local = useAnswer(
    useMemo(() => ({ texts, stored, history }), [texts, stored, history]),
    async ({ texts, stored, history }, signal) => ({
      texts,
      ...(await checker.run('checkTexts', { texts, stored, kind, name }, { history, signal })),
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
      () => (isWorthAsking && local.isCurrent && checked ? { edits, checked, proposal: proposal?.id } : undefined),
      [isWorthAsking, local.isCurrent, edits, checked, proposal],
    ),
    async ({ edits, checked: texts, proposal }, signal) => {
      const own = edits[0]?.resource
      const refusal = name === undefined && own ? await refuseName(own, proposal, signal) : undefined
      const assessment = refusal ? undefined : await api('POST /checks', { edits, proposal }, { signal })
      const findings = refusal ? [refusal] : (assessment?.findings ?? [])
      const sent = own?.kind === 'Schema' ? own.text : undefined
      return { assessment, findings: await checker.run('placeFindings', { texts, sent, findings }, { signal }) }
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
    isBusy: !failed && (!local.isCurrent || (!!isWorthAsking && !server.isCurrent)),
    findings,
    error: failed?.error,
    retry: () => failed?.retry(),
  }
}
