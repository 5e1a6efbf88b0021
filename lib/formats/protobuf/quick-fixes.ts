import type { QuickFix, TextEdit } from '@/lib/model/finding'
import type { Telling } from '../format'
import type { ProtoMismatch } from './mismatch'
import { outlineOf } from './text'
import { MAX_FIELD_NUMBER, type Enum, type Field, type Message, type Span } from './types'

const NUMBER = /(?<==\s*)-?\w+/

/** Replaces the first match of a pattern within a declaration. */
function replacing(
  title: string,
  text: string,
  span: Span | undefined,
  pattern: RegExp,
  replacement: string,
): QuickFix[] {
  const match = span && pattern.exec(text.slice(span.start, span.end))
  if (!span || !match) return []
  return [{ title, edits: [{ offset: span.start + match.index, length: match[0].length, text: replacement }] }]
}

/** As the first statements of the body, set off like what follows them. */
function reserving(text: string, owner: Message | Enum, name: string | undefined, number: number): TextEdit {
  const gap = /\r?\n[ \t]*(?=\S)/y
  gap.lastIndex = owner.bodyStart
  const separator = gap.exec(text)?.[0] ?? ' '
  const written = owner.file.syntax === 'editions' ? name : `"${name}"`
  const names = name === undefined || owner.reservedNames.has(name) ? '' : `${separator}reserved ${written};`
  return { offset: owner.bodyStart, length: 0, text: `${separator}reserved ${number};${names}` }
}

/** Above every number that either schema uses or reserves. */
function freeNumber(...fields: Field[]): number {
  let highest = 0
  for (const { scope } of fields) {
    if (scope.kind === 'file') continue
    for (const { number } of scope.fields) highest = Math.max(highest, number)
    highest = Math.max(highest, scope.reserved.at(-1)?.to ?? 0)
  }
  return highest >= 18_999 && highest < 20_000 ? 20_000 : highest + 1
}

/** Takes a field off a number that meant something else. */
function moving(text: string, old: Field, next: Field): QuickFix[] {
  const { scope } = next
  if (scope.kind === 'file' || scope.isMapEntry || next.extendee) return []
  const before = old.scope.kind === 'message' ? old.scope.fieldsByName.get(next.name) : undefined
  if (before && before !== old)
    return replacing(`Change the number back to ${before.number}`, text, next, NUMBER, `${before.number}`)
  const number = freeNumber(old, next)
  const title = `Give it the new number ${number}, and reserve ${old.number}`
  const reservation = reserving(text, scope, scope.fieldsByName.has(old.name) ? undefined : old.name, old.number)
  const fixes = number > MAX_FIELD_NUMBER ? [] : replacing(title, text, next, NUMBER, `${number}`)
  return fixes.map(({ edits }) => ({ title, edits: [reservation, ...edits] }))
}

export function quickFixesFor(mismatch: ProtoMismatch, { direction, newText }: Telling): QuickFix[] {
  const readerIsNew = direction === 'backward'
  const { pointer, reference } = readerIsNew ? mismatch.reader : mismatch.writer
  if (reference !== undefined) return []
  const renumber = (number: number, title = `Change the number back to ${number}`): QuickFix[] =>
    replacing(title, newText, outlineOf(newText).get(pointer), NUMBER, String(number))

  switch (mismatch.kind) {
    case 'deleted': {
      const { owner, name, number } = mismatch
      if (owner.kind === 'message' && owner.isMapEntry) return []
      return [{ title: `Reserve the number ${number} and the name`, edits: [reserving(newText, owner, name, number)] }]
    }
    case 'required': {
      const field = mismatch.readerField
      return readerIsNew ? replacing('Make it optional', newText, field, /^required/, 'optional') : []
    }
    case 'enum-value':
      return mismatch.movedTo === undefined ? [] : renumber(readerIsNew ? mismatch.value.number : mismatch.movedTo)
    case 'renumbered':
    case 'replaced':
      return renumber((readerIsNew ? mismatch.writerField : mismatch.readerField).number)
    case 'other-field':
    case 'wire-type':
    case 'number':
    case 'repeated': {
      const { readerField, writerField } = mismatch
      return readerIsNew ? moving(newText, writerField, readerField) : moving(newText, readerField, writerField)
    }
    default:
      return []
  }
}
