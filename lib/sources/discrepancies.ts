import { outerName } from '@/lib/model/dotted-names'
import type { DocumentedField, HitListRow } from '@/lib/model/kinds/hit-list'
import { oneOf } from '@/lib/model/prose'
import { documentedFields, type Observation, observationOf, observedFields, typesOf } from './observation'

export interface Discrepancy {
  field: string
  /** What the documentation says, and what the samples show. */
  difference: string
  note?: string
}

export function differenceBetween(documented: DocumentedField, seen: Observation): string | undefined {
  const { type, values, minimum = -Infinity, maximum = Infinity } = documented
  const others = [...typesOf(seen)].filter((found) => found !== type && !(found === 'integer' && type === 'number'))
  if (type && others.length > 0) return `It is documented as ${type}, and was sent as ${oneOf(others)}.`
  const unlisted = values && seen.scalars.find((value) => !values.some((listed) => listed === value))
  if (unlisted !== undefined) return `${JSON.stringify(unlisted)} was sent, which is not a documented value.`
  const outlier = seen.scalars.find((value) => typeof value === 'number' && (value < minimum || value > maximum))
  if (outlier !== undefined) return `${outlier} was sent, which is outside its documented bounds.`
  return type && seen.nullDepths.has(0) && !documented.nullable
    ? 'It was sent as null, which is not documented.'
    : undefined
}

/** Where a row's samples and upstream's documentation differ. With no documentation, there is nothing to differ from. */
export function discrepanciesOf(row: HitListRow): Discrepancy[] {
  const documented = documentedFields(row)
  const described = new Set(Array.from(documented.keys(), outerName))
  const notes = new Map(row.discrepancies?.filter(({ note }) => note.trim()).map(({ field, note }) => [field, note]))
  return [...observedFields(observationOf(row))].flatMap(([field, seen]) => {
    const known = documented.get(field)
    const hasDocumentedSiblings = described.has(outerName(field))
    const difference = known
      ? differenceBetween(known, seen)
      : hasDocumentedSiblings && 'It was sent, and is not documented.'
    return difference ? { field, difference, note: notes.get(field) } : []
  })
}
