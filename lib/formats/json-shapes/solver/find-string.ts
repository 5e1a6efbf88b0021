import { spend } from '../budget'
import { DECIMAL_SYNTAX } from '../decimal'
import { commonString } from '../patterns/common-string'
import { Pattern } from '../patterns/pattern'
import type { Shape } from '../shape'
import { brokenStringRule } from '../validate'
import { exclusionsOf, offerNumbers } from './find-number'
import { numberSamples, stringSamples } from './samples'
import type { Doubter } from './solver'

const LONGEST_WITNESS = 2 ** 20 + 1
/** Shorter strings than this look like noise. */
const BELIEVABLE_LENGTH = 4

function resized(text: string, minLength: number, maxLength: number): string {
  return (text.length < minLength ? text.padEnd(minLength, 'x') : text).slice(0, Math.min(maxLength, LONGEST_WITNESS))
}

export function findString(doubter: Doubter, parts: readonly Shape[]): string | undefined {
  const rules = parts.flatMap(({ string }) => string ?? [])
  const minLength = Math.max(0, ...rules.map((each) => each.minLength))
  const maxLength = Math.min(...rules.map((each) => each.maxLength))
  const matched = rules.flatMap(({ syntax, pattern }) => [syntax, pattern]).filter((pattern) => !!pattern)
  const unmatched = rules.flatMap((each) => each.unmatched ?? [])
  if (minLength > maxLength || unmatched.some((a) => matched.some((b) => a.source === b.source))) return undefined

  const { count, isExcluded } = exclusionsOf(parts)
  const obeys = (text: string): boolean => !rules.some((each) => brokenStringRule(each, text))
  const fits = (text: string): boolean => !isExcluded(text) && obeys(text)
  const numeric = rules.flatMap((each) => each.numeric ?? [])
  if (numeric.length > 0) {
    matched.push(DECIMAL_SYNTAX)
    const isWhole = numeric.some(({ multipleOf }) => multipleOf === '1')
    const samples = numberSamples(parts, isWhole, count)
    let found = [...stringSamples(parts, 0), ...samples.map(String)].find(fits)
    let isOffered = false
    if (found !== undefined) return found
    const outcome = offerNumbers(numeric, samples.at(-2) ?? 1, count, (digits) => {
      isOffered = true
      // One number has several spellings.
      found = [digits, digits.includes('.') ? `${digits}0` : `${digits}.0`, `-${digits}`].find(fits)
      return found !== undefined
    })
    if (outcome === 'taken' || (outcome === 'none' && !isOffered)) return found
  } else if (minLength <= LONGEST_WITNESS) {
    const samples = stringSamples(parts, count)
    spend(20 + (minLength >> 6))
    const found = samples.find(fits) ?? samples.map((text) => resized(text, minLength, maxLength)).find(fits)
    if (found !== undefined) return found
  }

  const excluded = parts.flatMap(({ logic }) => logic?.excluded ?? []).filter((value) => typeof value === 'string')
  const inTheWay = excluded.filter(obeys)
  if (inTheWay.length > 0) unmatched.push(Pattern.anyOf(inTheWay))
  const patterns = [...new Set(matched), ...unmatched]
  const search = (used: Pattern[], least: number, most: number): string | undefined => {
    const verdicts = used.map((pattern) => ({ automaton: pattern.automaton, accepts: !unmatched.includes(pattern) }))
    return commonString(verdicts, least, most)
  }
  if (minLength > LONGEST_WITNESS && patterns.length === 0)
    return doubter.giveUp('a string too long to serve as a witness')
  // Leaving a pattern out admits more strings, so finding none is still a proof.
  const exact = patterns.filter(({ isExact }) => isExact)
  const shortest = search(exact, minLength, maxLength)
  if (shortest === undefined) return undefined
  const opaque = patterns.find(({ isExact }) => !isExact)
  const suggested = (opaque && search(patterns, minLength, maxLength)) ?? shortest
  const isNoise = suggested.length < BELIEVABLE_LENGTH
  const longer = isNoise ? search(patterns, BELIEVABLE_LENGTH, Math.min(maxLength, 8)) : undefined
  return (
    [longer ?? suggested, suggested, shortest].find(fits) ??
    doubter.giveUp(opaque?.construct ?? 'bounds and patterns together on a number written as a string')
  )
}
