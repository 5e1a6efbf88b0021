import { format } from 'jsonc-parser'
import type { Finding, TextEdit } from '@/lib/model/finding'
import { applyEdits, TextLines } from './text-lines'

const LONGEST = 200_000

function layoutEdits(text: string): TextEdit[] {
  if (text.length > LONGEST || !/^\s*[{[][^\n]*\n?$/.test(text)) return []
  const edits = format(text, undefined, { insertSpaces: true, tabSize: 2 })
  return edits.map(({ offset, length, content }) => ({ offset, length, text: content }))
}

/** For showing a JSON schema that a serializer wrote on one line. Only white space changes, and any other text stays. */
export function laidOut(text: string): string {
  return applyEdits(text, layoutEdits(text))
}

/** Moves findings on a text, with their quick fixes, to where they stand once it is laid out. */
export function intoLayoutOf(text: string): <Found extends Finding>(finding: Found) => Found {
  const edits = layoutEdits(text)
  if (edits.length === 0) return (finding) => finding
  const lines = new TextLines(applyEdits(text, edits))
  const moved = (offset: number): number =>
    edits.reduce((at, edit) => (edit.offset + edit.length <= offset ? at + edit.text.length - edit.length : at), offset)
  // White space that is added at either end of a range stays outside it.
  const span = (offset: number, length: number): [start: number, end: number] => [
    moved(offset),
    length > 0 ? moved(offset + length - 1) + 1 : moved(offset),
  ]
  const movedEdit = (edit: TextEdit): TextEdit => {
    const [start, end] = span(edit.offset, edit.length)
    return { ...edit, offset: start, length: end - start }
  }
  const lineStart = text.trimEnd().lastIndexOf('\n') + 1

  return (finding) => {
    const { column, endColumn = column, quickFixes } = finding
    if (column === undefined || endColumn === undefined) return finding
    return {
      ...finding,
      ...lines.range(...span(lineStart + column - 1, endColumn - column)),
      quickFixes: quickFixes?.map((fix) => ({ ...fix, edits: fix.edits.map(movedEdit) })),
    }
  }
}
