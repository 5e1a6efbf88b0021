import { editor, KeyCode } from 'monaco-editor/editor'
import type { TextRange } from '@/lib/model/finding'
import { type CodeDocument, rangeOf } from './code-document'

const OPTIONS: editor.IStandaloneEditorConstructionOptions = {
  automaticLayout: true,
  fontFamily: "'JetBrains Mono Variable', ui-monospace, monospace",
  fontSize: 12,
  lineHeight: 20,
  padding: { top: 8, bottom: 8 },
  lineNumbersMinChars: 4,
  minimap: { enabled: false },
  scrollBeyondLastLine: false,
  scrollbar: { verticalScrollbarSize: 10, horizontalScrollbarSize: 10, alwaysConsumeMouseWheel: false },
  overviewRulerBorder: false,
  hideCursorInOverviewRuler: true,
  renderLineHighlightOnlyWhenFocus: true,
  wordWrap: 'on',
  wrappingIndent: 'indent',
  fixedOverflowWidgets: true,
  quickSuggestions: { other: true, strings: true, comments: false },
  wordBasedSuggestions: 'off',
  acceptSuggestionOnEnter: 'smart',
}

const DIFF_OPTIONS: editor.IDiffEditorOptions = {
  useInlineViewWhenSpaceIsLimited: false,
  enableSplitViewResizing: false,
  renderOverviewRuler: false,
  renderGutterMenu: false,
  renderMarginRevertIcon: false,
  ignoreTrimWhitespace: false,
  glyphMargin: false,
}

export interface ViewOptions {
  label: string
  /** What the document is compared with. */
  original?: { label: string; text: string }
  isSideBySide: boolean
}

export interface View {
  reveal(place: Partial<TextRange>): void
  dispose(): void
}

type Opened = [code: editor.ICodeEditor, close: () => void]

/** Tab indents, so Escape lends it to the page until another key is pressed or the editor is next entered. */
function letEscapeLeave(code: editor.ICodeEditor): void {
  const lend = (tabFocusMode: boolean): void => {
    if (tabFocusMode !== code.getOption(editor.EditorOption.tabFocusMode)) code.updateOptions({ tabFocusMode })
  }
  code.onKeyDown(
    ({ keyCode }) => keyCode === KeyCode.Shift || keyCode === KeyCode.Tab || lend(keyCode === KeyCode.Escape),
  )
  code.onDidFocusEditorText(() => lend(false))
}

/** A diff editor wipes its sides' labels whenever it passes options on to them. */
function keepLabel(code: editor.ICodeEditor, ariaLabel: string): void {
  const restore = (): void => {
    if (code.getOption(editor.EditorOption.ariaLabel) !== ariaLabel) code.updateOptions({ ariaLabel })
  }
  code.onDidChangeConfiguration(restore)
  restore()
}

/** Lines that are the same must wrap alike, or the gaps that align them would look like changes. */
function wrapAlike(sides: editor.ICodeEditor[]): void {
  const fit = (): void => {
    const wordWrapColumn = Math.min(...sides.map((side) => side.getLayoutInfo().viewportColumn))
    for (const side of sides) side.updateOptions({ wordWrap: 'bounded', wordWrapColumn })
  }
  for (const side of sides) side.onDidLayoutChange(() => queueMicrotask(fit))
  fit()
}

/** A draft that is taken up again opens at its first change, unless its author is typing already. */
function showFirstChange(diff: editor.IDiffEditor): void {
  const watch = diff.onDidUpdateDiff(() => {
    const changes = diff.getLineChanges()
    if (!changes) return
    watch.dispose()
    const code = diff.getModifiedEditor()
    if (changes[0] && !code.hasTextFocus() && code.getScrollTop() === 0) {
      code.revealLineInCenterIfOutsideViewport(Math.max(changes[0].modifiedStartLineNumber, 1))
    }
  })
}

function openPlain(container: HTMLElement, model: editor.ITextModel): Opened {
  const code = editor.create(container, { ...OPTIONS, model })
  return [code, () => code.dispose()]
}

function openDiff(
  container: HTMLElement,
  modified: editor.ITextModel,
  { label, text }: NonNullable<ViewOptions['original']>,
  renderSideBySide: boolean,
): Opened {
  const diff = editor.createDiffEditor(container, { ...OPTIONS, ...DIFF_OPTIONS, renderSideBySide })
  const original = editor.createModel(text, modified.getLanguageId())
  original.updateOptions(modified.getOptions())
  const models = diff.createViewModel({ original, modified })
  diff.setModel(models)
  showFirstChange(diff)
  keepLabel(diff.getOriginalEditor(), label)
  if (renderSideBySide) wrapAlike([diff.getOriginalEditor(), diff.getModifiedEditor()])
  const close = (): void => {
    diff.setModel(null)
    for (const part of [models, diff, original]) part.dispose()
  }
  return [diff.getModifiedEditor(), close]
}

export function openView(container: HTMLElement, shown: CodeDocument, options: ViewOptions): View {
  const { label, original, isSideBySide } = options
  const { model } = shown
  const [code, close] = original ? openDiff(container, model, original, isSideBySide) : openPlain(container, model)
  code.restoreViewState(shown.viewState)
  keepLabel(code, `${label}. Press Escape and then Tab to leave it.`)
  letEscapeLeave(code)
  return {
    reveal(place) {
      const start = rangeOf(place).getStartPosition()
      code.setPosition(start)
      code.revealPositionInCenterIfOutsideViewport(start)
      code.focus()
    },
    dispose() {
      shown.viewState = code.saveViewState()
      close()
    },
  }
}
