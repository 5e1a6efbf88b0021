import type { Explanation, Telling } from '../format'
import { inlineJson } from '../json-text'
import { TOO_MANY_PAIRS } from '../type-pairs'
import { describeUnitChange } from '../units'
import { listOf, NEW_CHANNEL } from '../wording'
import { SIDES_BY_AGE, type AvroMismatch } from './mismatch'
import { quickFixesFor } from './quick-fixes'
import { logicalOf, typeLabel, type AvroType } from './types'

type Of<Kind> = AvroMismatch & { kind: Kind }

const LISTED_BRANCHES = 8

function subjectOf({ field }: AvroMismatch): string {
  return field ? `"${field}"` : 'the payload'
}

/** A union may have thousands of branches. */
function shortLabel(type: AvroType): string {
  if (type.kind !== 'union' || type.branches.length <= LISTED_BRANCHES) return typeLabel(type)
  return `any of its ${type.branches.length} branches`
}

function missingField({ field, readerField, renamedFrom }: Of<'missing-field'>, telling: Telling): Explanation {
  const consequence = `so ${telling.reader} cannot read events written with ${telling.writer}`
  if (telling.direction === 'forward') {
    const change = renamedFrom ? `is renamed to "${renamedFrom.name}"` : 'is removed'
    return {
      message: `The field "${field}" ${change}, but has no default in ${telling.reader}, ${consequence}.`,
      fix: `Keep the field until a version that gives it a default is in use, ${NEW_CHANNEL}`,
    }
  }
  return {
    message: `The new field "${field}" has no default, ${consequence}.`,
    fix: renamedFrom
      ? `If "${readerField.name}" is "${renamedFrom.name}" renamed, add the old name to its aliases.`
      : `Give it a default, ${NEW_CHANNEL}`,
  }
}

function wrongType(mismatch: Of<'type'>, { reader, writer, direction }: Telling): Explanation {
  const { readerType, writerType, pair } = mismatch
  const isItem = pair !== undefined && pair.readerField.type !== readerType
  const subject = `${isItem ? 'an item of ' : ''}${subjectOf(mismatch)}`
  let [written, read] = [typeLabel(writerType), shortLabel(readerType)]
  // One logical type, on two types that do not match.
  if (written === read) [written, read] = [`${written} on ${writerType.kind}`, `${read} on ${readerType.kind}`]
  return {
    message: `${writer} can write ${subject} as ${written}, which ${reader} cannot read as ${read}.`,
    fix:
      writerType.kind === 'null' && direction === 'backward'
        ? `Keep it nullable, ${NEW_CHANNEL}`
        : `Keep the type and add a field for the new one, ${NEW_CHANNEL}`,
  }
}

function lostSymbols(mismatch: Of<'symbols'>, { reader, writer, direction }: Telling): Explanation {
  const fallback = mismatch.readerType.default
  const start = `${writer} can write ${listOf(mismatch.symbols)} in ${subjectOf(mismatch)}, which ${reader}`
  if (fallback !== undefined) return { message: `${start} reads as its default, ${fallback}.` }
  return {
    message: `${start} cannot read, as its enum "${mismatch.readerType.name}" has no such symbol and no default.`,
    fix:
      direction === 'backward'
        ? `Keep the symbol, or give the enum a default.`
        : 'Give the enum a default first, and add symbols once every consumer uses that version.',
  }
}

function changedMeaning(mismatch: Of<'meaning'>, { reader, writer }: Telling): Explanation {
  const { readerType, writerType, meant, taken } = mismatch
  const [readerLogical, writerLogical] = [logicalOf(readerType), logicalOf(writerType)]
  let outcome = `${inlineJson(meant)} becomes ${inlineJson(taken)}`
  if (readerLogical?.name === 'uuid') outcome = `${inlineJson(meant)} is taken for a UUID`
  else if ((readerLogical?.precision ?? 0) < (writerLogical?.precision ?? 0) && meant === taken)
    outcome = `${inlineJson(meant)} does not fit`
  else if (readerLogical?.precision && meant === taken)
    outcome = 'readers that keep to the specification, where precisions must match, refuse it'
  else if (meant === taken) outcome = `${inlineJson(meant)} loses its meaning`
  return {
    message: `${writer} writes ${subjectOf(mismatch)} as ${typeLabel(writerType)} and ${reader} reads it as ${typeLabel(readerType)}, so ${outcome}.`,
    fix: `Keep the type and add a field for the new one, ${NEW_CHANNEL}`,
  }
}

function wording(mismatch: AvroMismatch, telling: Telling): Explanation {
  const { reader, writer, direction } = telling
  const [oldSide, newSide] = SIDES_BY_AGE[direction]
  switch (mismatch.kind) {
    case 'missing-field':
      return missingField(mismatch, telling)
    case 'type':
      return wrongType(mismatch, telling)
    case 'symbols':
      return lostSymbols(mismatch, telling)
    case 'meaning':
      return changedMeaning(mismatch, telling)
    case 'too-large':
      return TOO_MANY_PAIRS
    case 'name': {
      const { readerType, writerType } = mismatch
      return {
        message: `The ${readerType.kind} is named "${writerType.name}" in ${writer} and "${readerType.name}" in ${reader}, which therefore cannot read it.`,
        fix:
          direction === 'backward' ? `Add "${writerType.fullName}" to its aliases.` : `Keep the name, ${NEW_CHANNEL}`,
      }
    }
    case 'size':
      return {
        message: `${writer} writes ${mismatch.writerType.size} bytes for ${subjectOf(mismatch)}, where ${reader} reads exactly ${mismatch.readerType.size}.`,
        fix: `Keep the size, ${NEW_CHANNEL}`,
      }
    case 'ambiguous-alias':
      return {
        message: `Through its aliases, "${mismatch.field}" in ${reader} stands for ${listOf(mismatch.sources.map(({ name }) => `"${name}"`))} of ${writer}, and a reader cannot choose between them.`,
        fix: 'Let only one of these names be in use.',
      }
    case 'renamed':
      return {
        message: `"${mismatch[oldSide].name}" seems renamed to "${mismatch[newSide].name}", so ${reader} drops what ${writer} writes there, and reads ${inlineJson(mismatch.readerField.default ?? null)} instead.`,
        fix:
          direction === 'backward'
            ? `Add "${mismatch.writerField.name}" to its aliases. If the two are unrelated, remove one and add the other in separate versions.`
            : 'Keep the old name, since an alias helps only the schema that has it. If the two are unrelated, remove one and add the other in separate versions.',
      }
    case 'default':
      return {
        message: `The default of "${mismatch.field}" changes from ${inlineJson(mismatch[oldSide].default ?? null)} to ${inlineJson(mismatch[newSide].default ?? null)}, which changes the meaning of every event that leaves it out.`,
        fix: 'Keep the default, and have producers set the new value.',
      }
    case 'respelled':
      return {
        message: `${writer} writes ${mismatch.written} in ${subjectOf(mismatch)}, which ${reader} seems to spell ${mismatch.read}, and so reads as its default, ${mismatch.readerType.default}.`,
        fix: 'Keep the old symbol, since symbols have no aliases. If the two are unrelated, remove one and add the other in separate versions.',
      }
    case 'unit':
      return {
        message: describeUnitChange(mismatch.field, mismatch, direction),
        fix: `Keep the unit and add a field for the new one, ${NEW_CHANNEL}`,
      }
  }
}

export function explain(mismatch: AvroMismatch, telling: Telling): Explanation {
  return { ...wording(mismatch, telling), quickFixes: quickFixesFor(mismatch, telling) }
}
