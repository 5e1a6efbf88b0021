// A resource holds doubles. Only a schema's text and a producer's settings can keep a longer number.
import type { Finding } from '@/lib/model/finding'
import { isJsonObject, toPointer } from '@/lib/model/json'
import { digitsOf, mapScalars, withRoundedNumbers } from '../exact-numbers'
import { roundedNumber } from '../file-findings'
import type { YamlItem } from './yaml-documents'

const SETTING = /^\/produces\/\d+\/config\/[^/]*$/

/** A setting, such as `max.block.ms: 9223372036854775807`, keeps its digits as text. Other long numbers are reported. */
export function settleLongNumbers(item: YamlItem): { item: YamlItem; findings: Finding[] } {
  const findings: Finding[] = []
  if (item.exact === item.value || !isJsonObject(item.exact)) return { item, findings }
  const exact = mapScalars(item.exact, (scalar, path) =>
    SETTING.test(toPointer(path)) ? (digitsOf(scalar) ?? scalar) : scalar,
  )
  const value = withRoundedNumbers(exact, (digits, path) =>
    findings.push({ ...roundedNumber(digits), ...item.locate(toPointer(path)) }),
  )
  return { item: { ...item, value }, findings }
}
