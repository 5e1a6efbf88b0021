'use client'

import { createContext, use, useCallback, useSyncExternalStore } from 'react'

/** The id of whoever is signed in. People who share a browser do not share drafts. */
export const DraftOwner = createContext('')

const listeners = new Set<() => void>()
// Typing must go on where the browser's storage is full or switched off.
const unsaved = new Map<string, string | null>()

function subscribe(listener: () => void): () => void {
  listeners.add(listener)
  return () => listeners.delete(listener)
}

function read(key: string): string | null {
  try {
    return unsaved.has(key) ? (unsaved.get(key) ?? null) : localStorage.getItem(key)
  } catch {
    return null
  }
}

type Draft = [text: string | null, save: (text: string | null) => boolean]

/**
 * Text that has not been sent, which survives a reload. It is `null` where there is none, and on the server.
 * Saving gives false where the browser has no room for it, so that a reload would lose it.
 */
export function useDraft(purpose: string, name: string): Draft {
  const key = `evseal.draft.${purpose}.${use(DraftOwner)}.${name}`
  const draft = useSyncExternalStore(
    subscribe,
    () => read(key),
    () => null,
  )
  const save = useCallback(
    (text: string | null) => {
      try {
        if (text === null) localStorage.removeItem(key)
        else localStorage.setItem(key, text)
        unsaved.delete(key)
      } catch {
        unsaved.set(key, text)
      }
      for (const listener of listeners) listener()
      return !unsaved.has(key)
    },
    [key],
  )
  return [draft, save]
}
