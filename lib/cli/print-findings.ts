import { linesOfFinding } from '@/lib/formats/finding-text'
import type { Finding } from '@/lib/model/finding'
import { unicodeEscape } from '@/lib/model/json'

/** Keeps users' text from moving the cursor, reordering a line, or starting one that a CI runner would obey. */
export function printable(text: string): string {
  return text.replace(/[\p{Cc}\u2028\u2029\u202A-\u202E\u2066-\u2069]/gu, unicodeEscape)
}

function placeOf({ file, line, column, resource }: Finding): string | undefined {
  if (file === undefined) return resource ?? (line === undefined ? undefined : `line ${line}`)
  if (line === undefined) return resource === undefined ? file : `${file} (${resource})`
  return column === undefined ? `${file}:${line}` : `${file}:${line}:${column}`
}

function printFinding(finding: Finding): string {
  const heading = [placeOf(finding), finding.severity, finding.rule].filter(Boolean).join('  ')
  return `${[heading, ...linesOfFinding(finding)].map(printable).join('\n  ')}\n`
}

/** Each finding as its place, consequence, proof and way out, with a blank line between. Empty when there are none. */
export function printFindings(findings: readonly Finding[]): string {
  return findings.map(printFinding).join('\n')
}
