// Two ways in which a comparison passes only because the schema says less than its author thinks.
import { isJsonObject } from '@/lib/model/json'
import type { Direction, Wanted } from '../format'
import { canRead } from '../json-shapes/comparison/can-read'
import type { ShapeMismatch } from '../json-shapes/comparison/mismatch'
import { ANY_KIND } from '../json-shapes/shape'
import type { ShapeSchema } from '../json-shapes/shape-schema'

export interface JsonSchema extends ShapeSchema {
  /** For a schema that names no draft, and has keywords that the default one ignores: itself, read as 2020-12. */
  asLatestDraft?: () => ShapeSchema | undefined
}

/** Members that hold schemas, though nothing applies those to a payload. */
const HOLDERS = ['$defs', 'definitions', 'components', 'schema']

function unusedHolder({ root }: ShapeSchema): string | undefined {
  const { kinds, values, number, string, array, object, logic, node } = root
  if (kinds !== ANY_KIND || (values ?? number ?? string ?? array ?? object ?? logic)) return undefined
  return HOLDERS.find((name) => isJsonObject(node) && node[name] !== undefined)
}

/** pydantic writes 2020-12 and no `$schema`. The verdict is that of the default draft, but such a break is not safe. */
function breaksInLatestDraft(reader: JsonSchema, writer: JsonSchema): ShapeMismatch[] {
  return canRead(reader.asLatestDraft?.() ?? reader, writer.asLatestDraft?.() ?? writer)
    .filter(({ effect }) => effect === 'rejected')
    .map((mismatch) => ({ ...mismatch, effect: 'misread', needsLatestDraft: true }))
}

export function canReadJsonSchema(
  reader: JsonSchema,
  writer: JsonSchema,
  _direction: Direction,
  wanted?: Wanted,
): ShapeMismatch[] {
  const mismatches = canRead(reader, writer, wanted)
  const holder = unusedHolder(reader)
  if (holder && unusedHolder(writer)) {
    const place = { pointer: '' }
    return [...mismatches, { kind: 'unused', holder, effect: 'caution', field: '', reader: place, writer: place }]
  }
  const passes = !mismatches.some(({ effect }) => effect === 'rejected' || effect === 'undecided')
  const isAmbiguous = reader.asLatestDraft ?? writer.asLatestDraft
  return passes && isAmbiguous ? [...mismatches, ...breaksInLatestDraft(reader, writer)] : mismatches
}
