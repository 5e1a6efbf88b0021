import type { Witness } from '@/lib/model/finding'
import type { NamedVersion, PlacedFinding } from './evolution-report'
import { parentPath } from './field-changes'
import type { Field } from './format'

/** What data knows a field by: its number where it has one, else its name. */
function identityOf(field: Field): string {
  return field.number === undefined ? field.path : `${parentPath(field)}#${field.number}`
}

function findingFor(field: Field, earlier: Field, old: NamedVersion, witness?: Witness): PlacedFinding {
  const consequence = 'so events that are still stored, and services that have not moved on, give it another meaning'
  const [message, fix] =
    field.number === undefined
      ? [
          `"${field.path}" comes back as ${field.type}, but was ${earlier.type} in ${old.name}, ${consequence}.`,
          `Choose a name that was never used, or give it the type ${earlier.type} again.`,
        ]
      : [
          `"${field.path}" takes the number ${field.number}, which was "${earlier.name}" (${earlier.type}) in ${old.name}, ${consequence}.`,
          `Choose a number that was never used, and reserve ${field.number}.`,
        ]
  const place = { pointer: field.pointer, reference: field.reference }
  return {
    rule: 'evolution/meaning',
    severity: 'error',
    message,
    fix,
    field: field.path,
    place,
    ...(witness && { witness }),
  }
}

/** Finds, for each field, a payload of the old version that the new one gets wrong. */
function witnessFinder(next: NamedVersion, old: NamedVersion): (path: string) => Witness | undefined {
  const mismatches = next.parsed.format.canRead(next.parsed.schema, old.parsed.schema, 'backward')
  const byField = new Map(mismatches.toReversed().map((mismatch) => [mismatch.field, mismatch]))
  const value = old.parsed.example()
  return (path) => byField.get(path)?.witness ?? (value === undefined ? undefined : { value })
}

/**
 * Fields that the new version adds under a name or number which an earlier version used for something else. No pair of
 * neighbouring versions shows this, so it is looked for at every level.
 */
export function findReturningFields(next: NamedVersion, history: NamedVersion[]): PlacedFinding[] {
  if (history.length < 2) return []
  const [latest, ...earlier] = history.toReversed()
  if (!latest?.parsed.usable) return []
  const current = new Set(latest.parsed.fields.map(identityOf))
  const added = new Map(next.parsed.fields.map((field) => [identityOf(field), field]))
  for (const identity of current) added.delete(identity)

  const findings: PlacedFinding[] = []
  for (const old of earlier) {
    if (added.size === 0 || old.parsed.source.format !== next.parsed.source.format) break
    let witnessFor: ReturnType<typeof witnessFinder> | undefined
    for (const before of old.parsed.fields) {
      const field = added.get(identityOf(before))
      if (!field || (field.type === before.type && field.name === before.name)) continue
      added.delete(identityOf(before))
      witnessFor ??= witnessFinder(next, old)
      findings.push(findingFor(field, before, old, witnessFor(field.path)))
    }
  }
  return findings
}
