import { editor, type IRange, languages, MarkerSeverity, Range } from 'monaco-editor/editor'
import { TextLines } from '@/lib/formats/text-lines'
import type { Finding, TextRange } from '@/lib/model/finding'
import type { FormatName } from '@/lib/model/schema-terms'
import { languageOf } from './schema-languages'

const SEVERITIES = { error: MarkerSeverity.Error, warning: MarkerSeverity.Warning, info: MarkerSeverity.Info }
const LONGEST_PAYLOAD = 400
const MOST_MARKERS = 500

const documents = new WeakMap<editor.ITextModel, CodeDocument>()

export function rangeOf({ line = 1, column = 1, endLine = line, endColumn = column }: Partial<TextRange>): Range {
  return new Range(line, column, endLine, endColumn)
}

function hoverText({ message, witness, fix }: Finding): string {
  const payload = (label: string, value: unknown): string | false => {
    const json = JSON.stringify(value) ?? ''
    return json && `${label}: ${json.length > LONGEST_PAYLOAD ? `${json.slice(0, LONGEST_PAYLOAD)}…` : json}`
  }
  const lines = [
    message,
    payload('For example', witness?.value),
    payload('Read as', witness?.read),
    fix && `Fix: ${fix}`,
  ]
  return lines.filter(Boolean).join('\n')
}

/** One text with its undo history and its markers. It outlives the views that show it. */
export class CodeDocument {
  readonly model: editor.ITextModel
  viewState: editor.ICodeEditorViewState | null = null
  onChange?: (text: string) => void
  /** Set while they hold for the text as it stands. */
  private findings: Finding[] = []
  private isReplacing = false

  /** `text` is kept as it was given, though Monaco evens out its line ends, until it is edited. */
  constructor(
    private text: string,
    format: FormatName | 'yaml',
  ) {
    this.model = editor.createModel(text, languageOf(format))
    this.model.updateOptions({ tabSize: 2, indentSize: 2, insertSpaces: true })
    documents.set(this.model, this)
    this.model.onDidChangeContent(() => {
      this.findings = []
      if (!this.isReplacing) this.onChange?.((this.text = this.model.getValue(undefined, true)))
    })
  }

  /** Changes the part that differs, as one step that can be undone. */
  update(text: string, format: FormatName | 'yaml'): void {
    const { model } = this
    editor.setModelLanguage(model, languageOf(format))
    if (text === this.text) return
    this.text = text
    const [old, next] = [model.getValue(), text.replace(/^\uFEFF/, '').replace(/\r\n?|\n/g, model.getEOL())]
    const [oldLines, lines] = [old, next].map((whole) => whole.split(/(?<=\n)/)) as [string[], string[]]
    const shortest = Math.min(oldLines.length, lines.length)
    let [head, tail] = [0, 0]
    while (head < shortest && oldLines[head] === lines[head]) head++
    while (head + tail < shortest && oldLines.at(-1 - tail) === lines.at(-1 - tail)) tail++
    const [start, end] = [head, oldLines.length - tail].map((count) =>
      model.getPositionAt(oldLines.slice(0, count).join('').length),
    )
    if (!start) return
    const edit = { range: Range.fromPositions(start, end), text: lines.slice(head, lines.length - tail).join('') }
    this.isReplacing = true
    model.pushStackElement()
    model.pushEditOperations(null, [edit], () => null)
    model.pushStackElement()
    this.isReplacing = false
  }

  /** Findings on any other text than the present one are ignored. */
  mark(text: string, findings: Finding[]): void {
    if (text !== this.text) return
    this.findings = findings.slice(0, MOST_MARKERS)
    const markers = this.findings.map((finding) => ({
      ...rangeOf(finding),
      severity: finding.status ? MarkerSeverity.Hint : SEVERITIES[finding.severity],
      message: hoverText(finding),
      code: finding.rule,
    }))
    editor.setModelMarkers(this.model, 'evseal', markers)
  }

  quickFixesAt({ startLineNumber, endLineNumber }: IRange): languages.CodeAction[] {
    const { uri: resource } = this.model
    const versionId = this.model.getVersionId()
    const fixes = this.findings
      .filter(({ line = 1, endLine = line }) => line <= endLineNumber && endLine >= startLineNumber)
      .flatMap(({ quickFixes = [] }) => quickFixes)
    if (fixes.length === 0) return []
    const lines = new TextLines(this.text)
    return fixes.map(({ title, edits }) => ({
      title,
      kind: 'quickfix',
      edit: {
        edits: edits.map(({ offset, length, text }) => ({
          resource,
          versionId,
          textEdit: { range: rangeOf(lines.range(offset, offset + length)), text },
        })),
      },
    }))
  }

  dispose(): void {
    this.model.dispose()
  }
}

export function offerQuickFixes(): void {
  languages.registerCodeActionProvider('*', {
    provideCodeActions: (model, range) => ({ actions: documents.get(model)?.quickFixesAt(range) ?? [], dispose() {} }),
  })
}
