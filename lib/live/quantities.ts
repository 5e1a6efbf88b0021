import { allOf, counted } from '@/lib/model/prose'
import type { Unknown } from './observation'

const MOST_NAMED = 3
const DURATIONS = Object.entries({ d: 86_400_000, h: 3_600_000, m: 60_000, s: 1000 })
const SIZES = ['B', 'kB', 'MB', 'GB', 'TB', 'PB']

/** As a catalog file writes it. Kafka says forever as -1, and people also as the largest 64-bit number. */
export function retentionText(milliseconds: number): string {
  if (milliseconds < 0 || milliseconds > Number.MAX_SAFE_INTEGER) return 'forever'
  const [unit, size] = DURATIONS.find(([, length]) => milliseconds % length === 0) ?? ['ms', 1]
  return `${milliseconds / size}${unit}`
}

export function sizeText(bytes: number): string {
  const rounded = Number(bytes.toPrecision(3))
  const power = Math.min(SIZES.length - 1, Math.floor(Math.log10(Math.max(1, rounded)) / 3))
  return `${rounded / 1000 ** power} ${SIZES[power]}`
}

export function numberText(value: number): string {
  return value.toLocaleString('en-GB', { maximumFractionDigits: 2 })
}

export function sinceText({ since, reason }: Unknown): string {
  return `unknown since ${since.slice(0, 16).replace('T', ' ')} UTC. ${reason}`
}

export function someOf(names: string[]): string {
  return allOf(
    names.length > MOST_NAMED + 1
      ? [...names.slice(0, MOST_NAMED), counted(names.length - MOST_NAMED, 'other')]
      : names,
  )
}
