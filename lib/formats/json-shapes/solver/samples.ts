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
  const formats = parts.some(({ string }) => string?.pattern) ? ['date-time', 'date', 'uuid', 'uri', 'email'] : []
  return [
    ...own,
    named,
    ...(taken > 0 ? [`${named}-${taken + 1}`] : []),
    ...formats.map((format) => sampleString('', format)),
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
