import type { Explanation, Telling } from '../format'
import { inlineJson } from '../json-text'
import { TOO_MANY_PAIRS } from '../type-pairs'
import { describeUnitChange } from '../units'
import { NEW_CHANNEL } from '../wording'
import { defaultJson } from './defaults'
import type { Break, Caution, FieldPair, ProtoMismatch } from './mismatch'
import { quickFixesFor } from './quick-fixes'
import { typeLabel, type Field } from './types'

const NEW_NUMBER = `Add a field with a new number and reserve this one, ${NEW_CHANNEL}`

function described(field: Field): string {
  return field.delimited ? `${typeLabel(field)} (delimited)` : typeLabel(field)
}

function betweenFields(
  mismatch: Extract<Break, FieldPair>,
  path: string,
  { reader, writer, direction }: Telling,
): Explanation {
  const { readerField, writerField } = mismatch
  const [old, next] = direction === 'backward' ? [writerField, readerField] : [readerField, writerField]
  const isMapEntry = [readerField, writerField].every(({ scope }) => 'isMapEntry' in scope && scope.isMapEntry)
  const subject = isMapEntry ? `the ${writerField.name}s of "${path}"` : `"${path}" (number ${writerField.number})`
  const retyped = (consequence: string): Explanation => ({
    message: `${writer} writes ${subject} as ${described(writerField)} and ${reader} reads ${isMapEntry ? 'them' : 'it'} as ${described(readerField)}, ${consequence}.`,
    fix: NEW_NUMBER,
  })
  switch (mismatch.kind) {
    case 'wire-type':
      return retyped('which is encoded differently, so the value is refused, dropped or garbled')
    case 'repeated':
      return retyped('so of several values it keeps one at most')
    case 'map-keys':
      return retyped('so of entries with the same key it keeps only the last')
    case 'time':
      return retyped('so a point in time and a length of time are taken for each other')
    case 'number':
      return retyped(
        `so ${inlineJson(mismatch.value)} ${mismatch.read === undefined ? 'is dropped' : `becomes ${inlineJson(mismatch.read)}`}`,
      )
    case 'other-field':
      return {
        message: `${writer} writes "${writerField.name}" as number ${writerField.number}, which ${reader} reads as "${readerField.name}".`,
        fix: 'Keep each field on its number, and give a new field a number that was never used.',
      }
    case 'renumbered':
      return {
        message: `"${path}" moves from number ${old.number} to ${next.number}, so ${reader} drops what ${writer} writes there.`,
        fix: `Keep the number ${old.number}.`,
      }
    case 'replaced':
      return {
        message: `"${old.name}" (number ${old.number}) seems renamed to "${next.name}" with the new number ${next.number}, so ${reader} drops what ${writer} writes there.`,
        fix: `Keep the number ${old.number}. If the two are unrelated, reserve it.`,
      }
    case 'unset-case':
      return {
        message: `${writer} sends nothing when "${path}" is ${inlineJson(defaultJson(writerField) ?? null)}, so ${reader}, which has it in the oneof "${readerField.oneof}", finds no case set.`,
        fix: `Leave the field where it was, ${NEW_CHANNEL}`,
      }
    case 'default':
      return {
        message: `The default of "${path}" changes from ${inlineJson(defaultJson(old) ?? null)} to ${inlineJson(defaultJson(next) ?? null)}, which changes the meaning of every event that leaves it out.`,
        fix: 'Keep the default, and have producers set the new value.',
      }
    case 'unit':
      return {
        message: describeUnitChange(path, mismatch, direction),
        fix: NEW_NUMBER,
      }
  }
}

function enumValue(
  { value, readAs, movedTo }: Break & { kind: 'enum-value' },
  path: string,
  { reader, writer }: Telling,
): Explanation {
  const start = `${writer} writes ${value.name} in "${path}" as ${value.number}, which ${reader}`
  const fix = 'Keep each value on its number, and give a new value a number that was never used.'
  if (readAs) return { message: `${start} reads as ${readAs.name}.`, fix }
  if (movedTo !== undefined) return { message: `${start} does not know, as it has ${value.name} at ${movedTo}.`, fix }
  return {
    message: `${start} drops, as its enum is closed and has no such value.`,
    fix: 'Have every consumer know a value before it is written, and reserve the number of one that is removed.',
  }
}

function messageGone(
  { message, index, occupant, movedTo }: Break & { kind: 'message-gone' },
  { reader, writer }: Telling,
): Explanation {
  const found = occupant ? `has "${occupant.name}"` : 'has no message'
  return {
    message: `${writer} marks "${message.name}" events as message ${index + 1} of the file, where ${reader} ${found}.`,
    fix:
      movedTo === undefined
        ? `Keep the same messages, ${NEW_CHANNEL}`
        : 'Keep the order of the messages, and add new ones at the end.',
  }
}

function caution(mismatch: Caution): Explanation {
  switch (mismatch.kind) {
    case 'renamed':
      return {
        message: `${mismatch.subject} "${mismatch.from}" is renamed to "${mismatch.to}". The bytes stay the same, but generated code and JSON change.`,
      }
    case 'deleted':
      return {
        message: `"${mismatch.name}" is removed from "${mismatch.owner.name}", and nothing keeps its number, ${mismatch.number}, from being used again.`,
        fix: `Add "reserved ${mismatch.number};".`,
      }
    case 'unreserved':
      return { message: `"${mismatch.owner.name}" no longer reserves ${mismatch.what}.`, fix: 'Keep the reservation.' }
    case 'oneof-moved':
      return {
        message: `"${mismatch.name}" moves into or out of a oneof, which changes generated code, and which fields can be set together.`,
      }
    case 'reordered':
      return {
        message: `"${mismatch.name}" moves in the file. That breaks events which are this message itself, but not those that hold it.`,
      }
    case 'method':
      return {
        message: `The method "${mismatch.name}" ${mismatch.isRemoved ? 'is removed' : 'changes its signature'}. Its callers are affected, but events are not.`,
      }
  }
}

function wording(mismatch: ProtoMismatch, telling: Telling): Explanation {
  const { reader, writer, direction } = telling
  if ('writerField' in mismatch) return betweenFields(mismatch, mismatch.field, telling)
  switch (mismatch.kind) {
    case 'required':
      return {
        message: `${reader} requires "${mismatch.field}", so it refuses events written with ${writer}, which ${mismatch.isInWriter ? 'may leave it out' : 'has no such field'}.`,
        fix: `${direction === 'backward' ? 'Make it optional' : 'Keep it required'}, ${NEW_CHANNEL}`,
      }
    case 'oneof':
      return {
        message: `${writer} can set both "${mismatch.fields[0].name}" and "${mismatch.fields[1].name}", of which ${reader} keeps one, as it has them in the oneof "${mismatch.oneof}".`,
        fix: `Leave the fields where they were, ${NEW_CHANNEL}`,
      }
    case 'reserved-reused':
      return {
        message: `"${mismatch.name}" takes the number ${mismatch.number}, which was reserved, so stored events may hold something else under it.`,
        fix: 'Choose a number that was never used, and keep the reservation.',
      }
    case 'enum-value':
      return enumValue(mismatch, mismatch.field, telling)
    case 'message-gone':
      return messageGone(mismatch, telling)
    case 'too-large':
      return TOO_MANY_PAIRS
    default:
      return caution(mismatch)
  }
}

export function explain(mismatch: ProtoMismatch, telling: Telling): Explanation {
  return { ...wording(mismatch, telling), quickFixes: quickFixesFor(mismatch, telling) }
}
