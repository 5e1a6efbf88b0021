import { type editor, languages, type Position, Range } from 'monaco-editor/editor'
import type { YamlHelp, YamlPlace } from '../worker/yaml-help'

/** What the page knows of the YAML at a place. `values` includes the names of other resources. */
export type YamlAdviser = (place: YamlPlace, wantsNames: boolean) => Promise<YamlHelp>

const WORD = /[\w.$/@-]*[\w.$/@]/g

function wordAt(model: editor.ITextModel, caret: Position): { place: YamlPlace; range: Range; word?: string } {
  const { word, startColumn = caret.column, endColumn = caret.column } = model.getWordAtPosition(caret) ?? {}
  const range = new Range(caret.lineNumber, startColumn, caret.lineNumber, endColumn)
  const [start, end] = [model.getOffsetAt(range.getStartPosition()), model.getOffsetAt(range.getEndPosition())]
  return { place: { text: model.getValue(), start, end }, range, word }
}

/** Returns a way to stop. */
export function adviseOnYaml(advise: YamlAdviser): () => void {
  const { CompletionItemKind: kinds, CompletionItemInsertTextRule: rules } = languages
  const parts = [
    languages.setLanguageConfiguration('yaml', { wordPattern: WORD }),
    languages.registerCompletionItemProvider('yaml', {
      async provideCompletionItems(model, caret) {
        const { place, range } = wordAt(model, caret)
        const { keys, values, names } = await advise(place, true)
        const suggestions = [
          ...keys
            .filter(({ isPresent }) => !isPresent)
            .map(({ name, summary, insert }) => ({
              label: name,
              kind: kinds.Property,
              documentation: summary,
              insertText: name + insert.replace('\n', `\n${' '.repeat(range.startColumn - 1)}`),
            })),
          ...values.map((value) => ({
            label: value,
            kind: names ? kinds.Reference : kinds.EnumMember,
            insertText: /^\w[\w./-]*$/.test(value) ? value : JSON.stringify(value),
          })),
        ]
        return {
          suggestions: suggestions.map((item) => ({ ...item, range, insertTextRules: rules.KeepWhitespace })),
          // The server narrows names by what has been typed.
          incomplete: !!names,
        }
      },
    }),
    languages.registerHoverProvider('yaml', {
      async provideHover(model, caret) {
        const { place, range, word } = wordAt(model, caret)
        if (place.text[place.end] !== ':') return undefined
        const summary = (await advise(place, false)).keys.find(({ name }) => name === word)?.summary
        return summary ? { range, contents: [{ value: summary.replaceAll('*', '\\*') }] } : undefined
      },
    }),
  ]
  return () => parts.forEach((part) => part.dispose())
}
