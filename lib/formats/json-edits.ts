// Edits to JSON text that leave the rest as its author laid it out.
import type { TextEdit } from '@/lib/model/finding'
import type { Json } from '@/lib/model/json'
import { outlineOf, type JsonOutline, type Span } from './json-outline'
import { inlineJson } from './json-text'

/** Replaces the value at the pointer, or adds it, with any objects on its way. A last segment of `-` appends to an array. */
export function setInJson(text: string, pointer: string, value: Json): TextEdit[] {
  const outline = outlineOf(text)
  const { span, missing } = outline.nearest(pointer)
  const [key, ...deeper] = missing
  const wrap = (keys: string[]): string =>
    inlineJson(keys.reduceRight<Json>((inner, name) => (name === '-' ? [inner] : { [name]: inner }), value))
  if (key !== undefined && text[span.start] === '[') return [append(outline, span, wrap(deeper))]
  if (key !== undefined && text[span.start] === '{')
    return [append(outline, span, `${inlineJson(key)}: ${wrap(deeper)}`)]
  return [{ offset: span.start, length: span.end - span.start, text: wrap(missing) }]
}

/** Puts text before and after the value at the pointer, which stays as its author wrote it. */
export function wrapInJson(text: string, pointer: string, before: string, after: string): TextEdit[] {
  const { span } = outlineOf(text).nearest(pointer)
  return [
    { offset: span.start, length: 0, text: before },
    { offset: span.end, length: 0, text: after },
  ]
}

/** Removes a property or an array's item, with its comma. */
export function removeFromJson(text: string, pointer: string): TextEdit[] {
  const outline = outlineOf(text)
  const { span, parent, missing } = outline.nearest(pointer)
  if (!parent || missing.length > 0) return []
  const cut = (start: number, end: number): TextEdit[] => [{ offset: start, length: end - start, text: '' }]
  const before = spaceStart(text, span.keyStart)
  if (text[before - 1] === ',') return cut(before - 1, span.end)
  const [, second] = outline.members(parent).values()
  return second ? cut(span.keyStart, second.keyStart) : cut(parent.start + 1, parent.end - 1)
}

/** The new member is set off as the first one is: on a line of its own, or after a space. */
function append(outline: JsonOutline, container: Span, member: string): TextEdit {
  const { text } = outline
  const [first] = outline.members(container).values()
  if (!first) return { offset: container.start + 1, length: 0, text: member }
  const gap = text.slice(container.start + 1, first.keyStart)
  const separator = /\r?\n[ \t]*$/.exec(gap)?.[0] ?? ' '
  return { offset: spaceStart(text, container.end - 1), length: 0, text: `,${separator}${member}` }
}

function spaceStart(text: string, end: number): number {
  let start = end
  while (start > 0 && text.charCodeAt(start - 1) <= 0x20) start--
  return start
}
