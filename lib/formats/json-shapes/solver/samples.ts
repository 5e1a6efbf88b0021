// Believable values to try before any is constructed: the schema's own examples, then one that suits the field's name.
import type { Json } from '@/lib/model/json'
import { sampleInteger, sampleNumber, sampleString } from '../../sample-values'
import { meaningOf, nameOf } from '../parts'
import type { Shape } from '../shape'

const BYTES = new Map([
  ['base16', '68656C6C6F'],
  ['base32', 'NBSWY3DP'],
  ['base32hex', 'D1IMOR3F'],
])

const FORMAT_SAMPLES = ['date-time', 'date', 'uuid', 'uri', 'email'].map((format) => sampleString('', format))
/** What patterns are usually written for, with the variants that one version of a pattern allows and the next does not. */
const PATTERNED = [
  ...FORMAT_SAMPLES,
  ...['2026-03-14T09:30:00+01:00', '2026-03-14T09:30:00.250Z', '2026-03-14T09:30:00', '09:30:00'],
  ...['019cebb0-5f40-7c3a-9a15-0c8d5e2f7b41', '3F2B8C1E-7D4A-4E6B-9A15-0C8D5E2F7B41', 'zoë@example.com'],
  ...['+12025550142', 'DE02120300000000202051', '1.4.2', '1.4.2-rc.1', '12.50', '1042', '10115', 'GBP', 'GB', 'en-GB'],
]

function nameAmong(parts: readonly Shape[]): string {
  return parts.map(nameOf).find(Boolean) ?? ''
}

function ownSamples(parts: readonly Shape[]): Json[] {
  return parts.flatMap(({ node }) => (node ? [node.examples, node.example, node.default].flat() : [])).filter(isGiven)
}

function isGiven(value: Json | undefined): value is Json {
  return value !== undefined && value !== ''
}

/** `taken` is how many values are ruled out, which gives the items of a set their own numbers. */
export function stringSamples(parts: readonly Shape[], taken: number): string[] {
  const name = nameAmong(parts)
  const type = parts.find(({ typeName }) => typeName && typeName !== 'string')?.typeName
  const encoding = meaningOf(parts, 'encoding')
  const plain = sampleString(name, meaningOf(parts, 'format') ?? type)
  const named = type === 'binary' || encoding ? (BYTES.get(encoding ?? '') ?? 'aGVsbG8=') : plain
  const own = ownSamples(parts).filter((value) => typeof value === 'string')
  return [
    ...own,
    named,
    ...(taken > 0 ? [`${named}-${taken + 1}`] : []),
    ...(parts.some(({ string }) => string?.pattern) ? PATTERNED : []),
  ]
}

export function numberSamples(parts: readonly Shape[], isWhole: boolean, taken: number): number[] {
  const name = nameAmong(parts)
  const isWide = parts.some(({ typeName, meaning }) => /int(64|128)/.test(typeName ?? meaning?.format ?? ''))
  const own = ownSamples(parts).filter((value) => typeof value === 'number')
  const named = isWhole ? sampleInteger(name, isWide) : sampleNumber(name)
  const sample = isWhole || named % 1 !== 0 ? named : named + 0.5
  return [...own, sample, sample + taken]
}
