import { inlineJson } from '@/lib/formats/json-text'
import type { Finding } from '@/lib/model/finding'
import type { Json } from '@/lib/model/json'

/** Characters of a payload that are shown. `--json` has all of it. */
const PAYLOAD_LENGTH = 600

/** Keeps users' text from moving the cursor, reordering a line, or starting one that a CI runner would obey. */
export function printable(text: string): string {
  return text.replace(
    /[\p{Cc}\u2028\u2029\u202A-\u202E\u2066-\u2069]/gu,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  )
}

function placeOf({ file, line, column, resource }: Finding): string | undefined {
  if (file === undefined) return resource ?? (line === undefined ? undefined : `line ${line}`)
  if (line === undefined) return resource === undefined ? file : `${file} (${resource})`
  return column === undefined ? `${file}:${line}` : `${file}:${line}:${column}`
}

/** A long payload is cut down to the part around the field concerned. */
function payload(value: Json, field = ''): string {
  const text = inlineJson(value)
  if (text.length <= PAYLOAD_LENGTH) return text
  const found = text.indexOf(`${JSON.stringify(field.split('.').at(-1))}: `)
  const start = found > PAYLOAD_LENGTH / 2 ? found : 0
  const end = start + PAYLOAD_LENGTH / 2
  return `${start > 0 ? '… ' : ''}${text.slice(start, end)}${end < text.length ? ' …' : ''}`
}

function printFinding(finding: Finding): string {
  const { severity, rule, message, witness, field, affects, fix } = finding
  const details = [message]
  if (witness?.read !== undefined) {
    details.push(`Written: ${payload(witness.value, field)}`, `Read as: ${payload(witness.read, field)}`)
  } else if (witness) {
    details.push(`For example: ${payload(witness.value, field)}`)
  }
  if (affects?.length) {
    details.push(`Affects: ${affects.map(({ service, team }) => (team ? `${service} (${team})` : service)).join(', ')}`)
  }
  if (fix) details.push(`Fix: ${fix.replace(/^[A-Z](?=[a-z]* )/, (initial) => initial.toLowerCase())}`)
  const heading = [placeOf(finding), severity, rule].filter(Boolean).join('  ')
  return `${[heading, ...details].map(printable).join('\n  ')}\n`
}

/** Each finding as its place, consequence, proof and way out, with a blank line between. Empty when there are none. */
export function printFindings(findings: readonly Finding[]): string {
  return findings.map(printFinding).join('\n')
}
