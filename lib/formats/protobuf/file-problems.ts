import type { SchemaProblem } from '../format'
import { Problems } from '../problems'
import { TextLines } from '../text-lines'
import type { Span } from './types'

type Text = { text: string; reference: string | undefined }

/** Problems in `.proto` texts, which are placed by offset. */
export class FileProblems {
  readonly all = new Problems()
  private readonly lines = new Map<string | undefined, TextLines>()

  /** The schema cannot be used. */
  fatal(file: Text, span: Span, message: string, fix?: string): void {
    this.all.isFatal = true
    this.error(file, span, message, fix)
  }

  /** The schema is invalid, but its bytes are clear. */
  error(file: Text, span: Span, message: string, fix?: string): void {
    this.all.add({ severity: 'error', message, fix, ...this.place(file, span) })
  }

  missingImport(file: Text, span: Span, path: string, isNeeded: boolean): void {
    this.all.add({
      severity: isNeeded ? 'error' : 'warning',
      message: `The import "${path}" was not found${isNeeded ? '' : ', though no field needs it'}.`,
      fix: 'Add a reference to that file.',
      ...this.place(file, span),
    })
  }

  private place(
    { text, reference }: Text,
    { start, end }: Span,
  ): Pick<SchemaProblem, 'pointer' | 'reference' | 'range'> {
    const lines = this.lines.get(reference) ?? new TextLines(text)
    this.lines.set(reference, lines)
    return { pointer: '', reference, range: lines.range(start, end) }
  }
}
