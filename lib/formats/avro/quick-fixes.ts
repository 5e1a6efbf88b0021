import type { QuickFix, TextEdit } from '@/lib/model/finding'
import type { Json } from '@/lib/model/json'
import type { Telling } from '../format'
import { removeFromJson, setInJson, wrapInJson } from '../json-edits'
import { inlineJson } from '../json-text'
import { unitChangeInNames } from '../units'
import { SIDES_BY_AGE, type AvroMismatch } from './mismatch'
import { emptyDefault } from './samples'
import { branchesOf, isNamed, isNullable, typeLabel, type AvroType, type EnumType, type RecordField } from './types'

/** Named types cannot be copied from one text to another: they may be defined there already, or not yet. */
function isSelfContained(type: AvroType): boolean {
  return branchesOf(type).every((branch) => ('items' in branch ? isSelfContained(branch.items) : !isNamed(branch)))
}

/** Edits to the field or type that a pointer names in the new schema. */
class Fixes {
  constructor(
    private readonly text: string,
    private readonly pointer: string,
  ) {}

  set(title: string, key: string, value: Json | undefined): QuickFix[] {
    return value === undefined ? [] : [{ title, edits: setInJson(this.text, `${this.pointer}/${key}`, value) }]
  }

  addAlias(alias: string): QuickFix[] {
    return this.set(`Add the alias "${alias}"`, 'aliases/-', alias)
  }

  addDefault({ type }: RecordField): QuickFix[] {
    const value = emptyDefault(type)
    return this.set(`Add the default ${inlineJson(value ?? null)}`, 'default', value)
  }

  /** A default fits the first branch, so null goes first only where it is to be the default. */
  makeNullable({ type, json, default: current }: RecordField, asDefault: boolean): QuickFix[] {
    if (isNullable(type) || branchesOf(type).length === 0) return []
    const [before, after] = current === undefined ? ['"null", ', ''] : ['', ', "null"']
    const edits = Array.isArray(json.type)
      ? wrapInJson(this.text, `${this.pointer}/type/${before ? 0 : json.type.length - 1}`, before, after)
      : wrapInJson(this.text, `${this.pointer}/type`, `[${before}`, `${after}]`)
    if (!asDefault) return [{ title: 'Make it nullable', edits }]
    edits.push(...setInJson(this.text, `${this.pointer}/default`, null))
    return [{ title: 'Make it nullable, with the default null', edits }]
  }

  /** The default goes back with the type that it belongs to. */
  restoreType(old: RecordField | undefined, next: RecordField | undefined): QuickFix[] {
    if (!old || !next || !isSelfContained(old.type) || !isSelfContained(next.type)) return []
    const at = `${this.pointer}/default`
    const edits = [
      ...setInJson(this.text, `${this.pointer}/type`, old.json.type ?? null),
      ...(old.default === undefined ? removeFromJson(this.text, at) : setInJson(this.text, at, old.default)),
    ]
    return [{ title: `Change the type back to ${typeLabel(old.type)}`, edits }]
  }

  keepSymbols(reader: EnumType, symbols: string[]): QuickFix[] {
    const append = (added: string[]): TextEdit[] =>
      added.flatMap((symbol) => setInJson(this.text, `${this.pointer}/symbols/-`, symbol))
    if (reader.symbols.size === 0) return this.set('Put the symbols back', 'symbols', symbols)
    const restore = { title: `Put back ${symbols.length > 1 ? 'the symbols' : symbols[0]}`, edits: append(symbols) }
    if (reader.default !== undefined) return [restore]
    const edits = [
      ...append(reader.symbols.has('UNKNOWN') ? [] : ['UNKNOWN']),
      ...setInJson(this.text, `${this.pointer}/default`, 'UNKNOWN'),
    ]
    return [restore, { title: 'Give the enum the default UNKNOWN', edits }]
  }
}

export function quickFixesFor(mismatch: AvroMismatch, { direction, newText }: Telling): QuickFix[] {
  const readerIsNew = direction === 'backward'
  const { pointer, reference } = readerIsNew ? mismatch.reader : mismatch.writer
  if (reference !== undefined) return []
  const fixes = new Fixes(newText, pointer)
  const [oldSide, newSide] = SIDES_BY_AGE[direction]

  switch (mismatch.kind) {
    case 'missing-field': {
      const { readerField: field, renamedFrom } = mismatch
      // An alias would pass the numbers on in the wrong unit.
      if (readerIsNew && renamedFrom)
        return unitChangeInNames(field.name, renamedFrom.name) ? [] : fixes.addAlias(renamedFrom.name)
      if (readerIsNew) return [...fixes.addDefault(field), ...fixes.makeNullable(field, true)]
      if (renamedFrom) return fixes.set(`Name it "${field.name}" again`, 'name', field.name)
      return isSelfContained(field.type) ? fixes.set(`Put "${field.name}" back`, 'fields/-', field.json) : []
    }
    case 'renamed': {
      const { name } = mismatch[oldSide]
      const isAliased = readerIsNew && !unitChangeInNames(mismatch[newSide].name, name)
      return isAliased ? fixes.addAlias(name) : fixes.set(`Name it "${name}" again`, 'name', name)
    }
    case 'name': {
      const { fullName, namespace } = mismatch.writerType
      // A bare alias would take the reader's namespace. A leading dot means none.
      const needsDot = namespace === '' && mismatch.readerType.namespace !== ''
      return readerIsNew ? fixes.addAlias(needsDot ? `.${fullName}` : fullName) : []
    }
    case 'size': {
      const { size } = readerIsNew ? mismatch.writerType : mismatch.readerType
      return fixes.set(`Change the size back to ${size}`, 'size', size)
    }
    case 'symbols':
      return readerIsNew ? fixes.keepSymbols(mismatch.readerType, mismatch.symbols) : []
    case 'type': {
      const { pair, readerType, writerType } = mismatch
      const lacksNull = readerIsNew && writerType.kind === 'null' && pair?.readerField.type === readerType
      return lacksNull
        ? fixes.makeNullable(pair.readerField, false)
        : fixes.restoreType(pair?.[oldSide], pair?.[newSide])
    }
    case 'meaning':
      return fixes.restoreType(mismatch.pair?.[oldSide], mismatch.pair?.[newSide])
    case 'default': {
      const value = mismatch[oldSide].default ?? null
      return fixes.set(`Change the default back to ${inlineJson(value)}`, 'default', value)
    }
    default:
      return []
  }
}
