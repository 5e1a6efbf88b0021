// Phrases that the formats' messages share.

import { allOf } from '@/lib/model/prose'

/** Ends a fix whose first way out may not suit. */
export const NEW_CHANNEL = 'or publish this on a new channel version.'

const LISTED = 5

/** `A`, `A and B`, or `A, B, C, D, E and 12 more`. */
export function listOf(items: readonly string[]): string {
  return allOf(items.length > LISTED ? [...items.slice(0, LISTED), `${items.length - LISTED} more`] : items)
}

function shown(value: unknown): string {
  if (typeof value === 'string') return JSON.stringify(value).slice(0, 40)
  if (typeof value !== 'object' || value === null) return String(value).slice(0, 40)
  if (value instanceof Uint8Array) return `${value.length} bytes`
  return value instanceof Date ? 'a Date' : Array.isArray(value) ? 'an array' : 'an object'
}

export function expectedButFound(wanted: string, value: unknown): string {
  return `Expected ${wanted}, but found ${shown(value)}.`
}
