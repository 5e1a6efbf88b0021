import type { QuickFix, TextEdit } from '@/lib/model/finding'
import type { Json } from '@/lib/model/json'
import type { Telling } from '../../format'
import { removeFromJson, setInJson, wrapInJson } from '../../json-edits'
import { listValues } from '../requirements'
import { Kind, type Shape } from '../shape'
import type { Renaming, ShapeMismatch } from './mismatch'

const SINGLE_KEYWORD = /^(m..imum|exclusive\w+|multipleOf|m..(Length|Items|Properties)|pattern)$/

/** Edits the new schema's own text. A shape that lies in one of its references gives no edits. */
class Editor {
  constructor(private readonly text: string) {}

  set(shape: Shape, path: string[], value: Json): TextEdit[] {
    return this.at(shape, path, (pointer) => setInJson(this.text, pointer, value))
  }

  remove(shape: Shape, path: (string | number)[]): TextEdit[] {
    return this.at(shape, path, (pointer) => removeFromJson(this.text, pointer))
  }

  wrap(shape: Shape, before: string, after: string): TextEdit[] {
    return this.at(shape, [], (pointer) => wrapInJson(this.text, pointer, before, after))
  }

  private at(shape: Shape, path: (string | number)[], edit: (pointer: string) => TextEdit[]): TextEdit[] {
    const { pointer, reference } = shape.place(...path)
    return shape.node && reference === undefined ? edit(pointer) : []
  }
}

function makeOptional(mismatch: ShapeMismatch & { kind: 'missing' }, editor: Editor): QuickFix[] {
  const { name, holder, declared, sample } = mismatch
  const required = holder.node?.required
  const index = Array.isArray(required) ? required.indexOf(String(declared?.key ?? name)) : -1
  const edits = index < 0 ? [] : editor.remove(holder, ['required', index])
  const fixes = [{ title: `Make "${name}" optional`, edits }]
  if (edits.length === 0 || !declared || sample === undefined || declared.node?.default !== undefined) return fixes
  const addDefault = editor.set(declared, ['default'], sample)
  return addDefault.length > 0
    ? [...fixes, { title: `Make "${name}" optional, with a default`, edits: [...edits, ...addDefault] }]
    : fixes
}

function makeNullable([shape, other]: readonly Shape[], editor: Editor, hasAltnames: boolean): TextEdit[] {
  if (!shape || other) return []
  const { type, enum: values } = shape.node ?? {}
  if (type !== undefined && (hasAltnames || (!shape.logic && shape.node?.const === undefined))) {
    const allowValue = Array.isArray(values) && !hasAltnames ? editor.set(shape, ['enum', '-'], null) : []
    return [...editor.set(shape, ['type'], [type, 'null'].flat()), ...allowValue]
  }
  return hasAltnames || !shape.keyword ? [] : editor.wrap(shape, '{"anyOf": [', ', {"type": "null"}]}')
}

function loosen({ rule, holder, writerParts, lost }: ShapeMismatch & { kind: 'rule' }, editor: Editor): QuickFix[] {
  const values = holder.node?.enum
  if (lost?.length && Array.isArray(values)) {
    return [{ title: `Keep ${listValues(lost, 'and')}`, edits: editor.set(holder, ['enum'], [...values, ...lost]) }]
  }
  if (!SINGLE_KEYWORD.test(rule) || typeof (holder.node?.[rule] ?? true) === 'boolean') return []
  const earlier = writerParts.find(({ node }) => node?.[rule] !== undefined)?.node?.[rule]
  if (earlier === undefined) return [{ title: `Remove "${rule}"`, edits: editor.remove(holder, [rule]) }]
  return [{ title: `Set "${rule}" back to ${JSON.stringify(earlier)}`, edits: editor.set(holder, [rule], earlier) }]
}

function keepWireName(renaming: Renaming, isBackward: boolean, editor: Editor): QuickFix {
  const [property, name] = isBackward
    ? [renaming.readerProperty, renaming.written]
    : [renaming.writerProperty, renaming.read]
  return { title: `Keep "${name}" as the name on the wire`, edits: editor.set(property, ['altnames', 'json'], name) }
}

function candidates(mismatch: ShapeMismatch, isBackward: boolean, editor: Editor, hasAltnames: boolean): QuickFix[] {
  const renaming = 'renaming' in mismatch ? mismatch.renaming : undefined
  if (renaming) return hasAltnames ? [keepWireName(renaming, isBackward, editor)] : []
  if (!isBackward) return []
  if (mismatch.kind === 'missing') return makeOptional(mismatch, editor)
  if (mismatch.kind === 'rule') return loosen(mismatch, editor)
  if (mismatch.kind !== 'type' || mismatch.kinds !== Kind.null) return []
  return [
    { title: `Make "${mismatch.field}" nullable`, edits: makeNullable(mismatch.readerShapes, editor, hasAltnames) },
  ]
}

export function quickFixesFor(
  mismatch: ShapeMismatch,
  { direction, newText }: Telling,
  hasAltnames: boolean,
): QuickFix[] {
  return candidates(mismatch, direction === 'backward', new Editor(newText), hasAltnames).filter(
    ({ edits }) => edits.length > 0,
  )
}
