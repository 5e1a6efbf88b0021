'use client'

import { useMemo } from 'react'
import { useDraft } from '@/lib/client/use-draft'
import type { Resource } from '@/lib/model/resource'
import { isSameTexts, type Subject, type Texts, textsOf } from './documents'

/** What the author saw when they began. It is kept with the draft, so that nothing later is overwritten. */
interface Origin {
  resource?: Resource
  digest?: string
  /** The digest that was published. */
  base: string | null
  /** The proposal's revision. */
  revision?: number
}

export interface EditDraft {
  texts: Texts
  origin: Origin
  isEdited: boolean
  /** Whether the resource has changed under the draft. */
  isOvertaken: boolean
  change(texts: Partial<Texts>): void
  /** Changes it, and counts it as made on top of the resource as it is now. */
  catchUp(texts: Partial<Texts>): void
  discard(): void
}

export function useEditDraft(name: string, { published, proposed, proposal, template }: Subject): EditDraft {
  const [saved, save] = useDraft('edit', name)
  const stored = useMemo(() => (saved ? (JSON.parse(saved) as { texts: Texts; origin: Origin }) : undefined), [saved])
  const start = proposed ?? published
  const startTexts = useMemo(() => (start ? textsOf(start) : (template ?? { yaml: '' })), [start, template])
  const now: Origin = {
    resource: start?.resource,
    digest: start?.digest,
    base: published?.digest ?? null,
    revision: proposal?.revision,
  }
  const { texts = startTexts, origin = now } = stored ?? {}

  const saveOn = (from: Origin) => (changed: Partial<Texts>) => {
    const next = { ...texts, ...changed }
    save(isSameTexts(next, startTexts) ? null : JSON.stringify({ texts: next, origin: from }))
  }
  return {
    texts,
    origin,
    isEdited: stored !== undefined,
    isOvertaken: start !== undefined && origin.digest !== now.digest,
    change: saveOn(origin),
    catchUp: saveOn(now),
    discard: () => save(null),
  }
}
