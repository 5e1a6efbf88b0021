import type { Finding } from '@/lib/model/finding'
import type { Json } from '@/lib/model/json'
import { inlineJson } from './json-text'

/** Characters of a payload that are shown. */
const PAYLOAD_LENGTH = 600

/** A long payload is cut down to the part around the field concerned. */
function payload(value: Json, field = ''): string {
  const text = inlineJson(value)
  if (text.length <= PAYLOAD_LENGTH) return text
  const found = text.indexOf(`${JSON.stringify(field.split('.').at(-1))}: `)
  const start = found > PAYLOAD_LENGTH / 2 ? found : 0
  const end = start + PAYLOAD_LENGTH / 2
  return `${start > 0 ? '… ' : ''}${text.slice(start, end)}${end < text.length ? ' …' : ''}`
}

/** The consequence, the proof and the way out. */
export function linesOfFinding({ message, witness, field, affects, fix }: Finding): string[] {
  const lines = [message]
  if (witness?.read !== undefined) {
    lines.push(`Written: ${payload(witness.value, field)}`, `Read as: ${payload(witness.read, field)}`)
  } else if (witness) {
    lines.push(`For example: ${payload(witness.value, field)}`)
  }
  if (affects?.length) {
    lines.push(`Affects: ${affects.map(({ service, team }) => (team ? `${service} (${team})` : service)).join(', ')}`)
  }
  if (fix) lines.push(`Fix: ${fix.replace(/^[A-Z](?=[a-z]* )/, (initial) => initial.toLowerCase())}`)
  return lines
}

/** For an error that a client logs as it is. */
export function findingInOneLine(finding: Finding): string {
  const { rule, field, line } = finding
  const place = [rule, field && `field ${field}`, line && `line ${line}`].filter(Boolean).join(', ')
  return [`[${place}]`, ...linesOfFinding(finding)].join(' ')
}
