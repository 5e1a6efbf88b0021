import type { TextEdit, TextPosition, TextRange } from '@/lib/model/finding'

export const BOM = '\uFEFF'

/** Turns offsets into lines and columns. */
export class TextLines {
  private readonly starts: number[]

  constructor(text: string) {
    const lineEnd = text.includes('\n') ? '\n' : '\r'
    this.starts = [text.startsWith(BOM) ? 1 : 0]
    for (let at = text.indexOf(lineEnd); at !== -1; at = text.indexOf(lineEnd, at + 1)) this.starts.push(at + 1)
  }

  position(offset: number): TextPosition {
    let low = 0
    let high = this.starts.length - 1
    while (low < high) {
      const middle = (low + high + 1) >> 1
      if ((this.starts[middle] ?? 0) <= offset) low = middle
      else high = middle - 1
    }
    return { line: low + 1, column: Math.max(offset - (this.starts[low] ?? 0), 0) + 1 }
  }

  range(start: number, end: number): TextRange {
    const { line, column } = this.position(start)
    const last = this.position(end)
    return { line, column, endLine: last.line, endColumn: last.column }
  }
}

/** Applies a quick fix. Every offset refers to the text as given. */
export function applyEdits(text: string, edits: readonly TextEdit[]): string {
  let edited = ''
  let copied = 0
  for (const edit of edits.toSorted((a, b) => a.offset - b.offset)) {
    edited += text.slice(copied, edit.offset) + edit.text
    copied = edit.offset + edit.length
  }
  return edited + text.slice(copied)
}
