import { LIMITS } from '@/lib/model/limits'

const ROOM_FOR_A_NUMBER = 8

/** The nearest valid resource name to an id or a file name. */
export function toName(text: string): string {
  const name = text
    .slice(0, LIMITS.nameLength)
    .replace(/[\p{Cc}\p{Cs}]/gu, '_')
    .trim()
  return /^\.{0,2}$/.test(name) ? `${name}_` : name
}

/** The first of the candidates that is free, or else the last with a number added. */
export function firstFreeName(candidates: readonly string[], isFree: (name: string) => boolean): string {
  const free = candidates.map(toName).find(isFree)
  if (free !== undefined) return free
  const stem = (candidates.at(-1) ?? '').slice(0, LIMITS.nameLength - ROOM_FOR_A_NUMBER)
  for (let number = 2; ; number += 1) {
    const name = toName(`${stem}-${number}`)
    if (isFree(name)) return name
  }
}

/** An order that is the same in every locale. */
export function compareText(first: string, second: string): number {
  return Number(first > second) - Number(first < second)
}

export function byName(first: { name: string }, second: { name: string }): number {
  return compareText(first.name, second.name)
}
