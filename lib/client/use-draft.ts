'use client'

import { useCallback, useSyncExternalStore } from 'react'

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

const keyOf = (name: string): string => `evseal.draft.${name}`

/** False where the browser has had no room for it, so that a reload would lose it. */
export const isDraftStored = (name: string): boolean => !unsaved.has(keyOf(name))

/** Text that has not been sent, which survives a reload. It is `null` where there is none, and on the server. */
export function useDraft(name: string): [string | null, (text: string | null) => void] {
  const key = keyOf(name)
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
    },
    [key],
  )
  return [draft, save]
}
