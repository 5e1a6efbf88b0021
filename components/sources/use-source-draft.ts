'use client'

import { keepPreviousData, useQuery, type UseQueryResult } from '@tanstack/react-query'
import { useEffect, useMemo, useState } from 'react'
import type { Input, Output } from '@/lib/client/api-client'
import { api } from '@/lib/client/hooks'
import { useDraft } from '@/lib/client/use-draft'
import type { Source } from '@/lib/model/kinds/source'
import type { Resource } from '@/lib/model/resource'
import { entriesOf, schemasOfEvent } from '@/lib/model/topology'

const SAVING_PAUSE = 400

export interface SourceDraft {
  source: Source
  /** The events, schemas and channels that were drafted from its rows. */
  drafted: Resource[]
  /** What its author saw: the published digest, and the proposal's revision. */
  base: string | null
  proposal?: { id: number; revision: number }
}

export type Audit = Output<'POST /sources/:name/audit'>

/** What was drafted for a row goes when the row is no longer kept. */
export function editsOf({ source, drafted, base }: SourceDraft): Input<'POST /proposals'>['edits'] {
  const kept = new Set(source.hitList?.rows.flatMap(({ keep = [] }) => keep))
  const orphans = drafted.flatMap((one) => (one.kind === 'Event' && !kept.has(one.name) ? one : []))
  const gone = new Set(
    orphans.flatMap((event) => [`Event/${event.name}`, ...schemasOfEvent(event).map((name) => `Schema/${name}`)]),
  )
  const staying = drafted.flatMap((one): Resource[] => {
    if (one.kind !== 'Channel') return gone.has(`${one.kind}/${one.name}`) ? [] : [one]
    const events = one.events?.filter((_, at) => !gone.has(`Event/${entriesOf(one)[at]?.event}`))
    return events?.length ? [{ ...one, events }] : []
  })
  // The owner may be chosen after the first event is drafted.
  const owned = staying.map((resource) => ({ ...resource, owner: source.owner }))
  return [{ resource: source, base }, ...owned.map((resource) => ({ resource, base: null }))]
}

interface SourceDraftState {
  draft: SourceDraft
  isEdited: boolean
  audit: UseQueryResult<Audit>
  change(update: (draft: SourceDraft) => SourceDraft): void
  discard(): void
}

/** A long list is too slow to store and to check on every key, so both wait for a pause. */
export function useSourceDraft(name: string, start: SourceDraft): SourceDraftState {
  const [saved, save] = useDraft('hit-list', name)
  const [held, hold] = useState<SourceDraft>()
  const draft = useMemo(() => held ?? (saved ? (JSON.parse(saved) as SourceDraft) : start), [held, saved, start])

  useEffect(() => {
    if (!held) return
    const store = (event?: Event): void => {
      if (!save(JSON.stringify(held))) event?.preventDefault()
    }
    const timer = setTimeout(store, SAVING_PAUSE)
    addEventListener('beforeunload', store)
    // Any link may lead away before the pause is over.
    const beforeLink = ({ target }: Event): void => void (target instanceof Element && target.closest('a') && store())
    addEventListener('click', beforeLink, true)
    return () => {
      clearTimeout(timer)
      removeEventListener('beforeunload', store)
      removeEventListener('click', beforeLink, true)
    }
  }, [held, save])

  const audit = useQuery({
    queryKey: ['audit', name, saved],
    queryFn: ({ signal }) =>
      api(
        'POST /sources/:name/audit',
        { name: draft.source.name, edits: editsOf(draft), proposal: draft.proposal?.id },
        { signal },
      ),
    placeholderData: keepPreviousData,
    gcTime: 0,
  })
  return {
    draft,
    isEdited: draft !== start,
    audit,
    change: (update) => hold((current) => update(current ?? draft)),
    discard() {
      hold(undefined)
      save(null)
    },
  }
}
