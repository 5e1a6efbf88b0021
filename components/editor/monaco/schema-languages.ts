import { applyEdits, format as formatJson } from 'jsonc-parser'
import { type editor, languages, type Position, Range } from 'monaco-editor/editor'
import { keywords as avro } from '@/lib/formats/avro/keywords'
import type { Keyword } from '@/lib/formats/format'
import { FORMAT_LABELS } from '@/lib/formats/format-labels'
import { keywords as jsonSchema } from '@/lib/formats/json-schema/keywords'
import { keywords as jsonStructure } from '@/lib/formats/json-structure/keywords'
import { keywords as protobuf } from '@/lib/formats/protobuf/keywords'
import { FORMAT_NAMES, type FormatName } from '@/lib/model/schema-terms'
import { placeInJson } from './place-in-json'

const KEYWORDS: Record<FormatName, Keyword[]> = {
  avro,
  protobuf,
  'json-schema': jsonSchema,
  'json-structure': jsonStructure,
}

const JSON_TOKENS: languages.IMonarchLanguage = {
  tokenizer: {
    root: [
      [/"(?:[^"\\]|\\.)*"(?=\s*:)/, 'key'],
      [/"(?:[^"\\]|\\.)*"?/, 'string'],
      [/-?\d[\d.eE+-]*/, 'number'],
      [/\b(?:true|false|null)\b/, 'constant'],
    ],
  },
}

const JSON_EDITING: languages.LanguageConfiguration = {
  wordPattern: /[\w$:.-]*[\w$]/g,
  brackets: [
    ['{', '}'],
    ['[', ']'],
  ],
  autoClosingPairs: ['{}', '[]', '""'].map(([open = '', close = '']) => ({ open, close, notIn: ['string'] })),
}

/** For a schema that is pasted on one line. */
const JSON_FORMATTER: languages.DocumentFormattingEditProvider = {
  provideDocumentFormattingEdits(model, options) {
    const text = model.getValue()
    return [{ range: model.getFullModelRange(), text: applyEdits(text, formatJson(text, undefined, options)) }]
  },
}

export function languageOf(format: FormatName | 'yaml'): string {
  return format === 'protobuf' ? 'proto' : format
}

function textBefore(model: editor.ITextModel, { lineNumber, column }: Position): string {
  return model.getValueInRange(new Range(1, 1, lineNumber, column))
}

function offerKeywords(format: FormatName): void {
  const isJson = format !== 'protobuf'
  const explain = ({ summary, url }: Keyword): { value: string } => ({
    value: `${summary.replace(/[<>*_]/g, '\\$&')}\n\n[${FORMAT_LABELS[format]} specification](${url})`,
  })
  const keywordsAt = (model: editor.ITextModel, caret: Position): { keywords: Keyword[]; isBare: boolean } => {
    if (!isJson) return { keywords: KEYWORDS[format], isBare: false }
    const { isQuoted, position } = placeInJson(textBefore(model, caret))
    return { keywords: KEYWORDS[format].filter((keyword) => keyword.position === position), isBare: !isQuoted }
  }

  languages.registerCompletionItemProvider(languageOf(format), {
    provideCompletionItems(model, caret) {
      const { startColumn, endColumn } = model.getWordUntilPosition(caret)
      const { keywords, isBare } = keywordsAt(model, caret)
      const suggestions = keywords.map((keyword) => ({
        label: keyword.name,
        kind: languages.CompletionItemKind[keyword.position === 'key' ? 'Property' : 'Value'],
        documentation: explain(keyword),
        insertText: isBare ? `"${keyword.name}"${keyword.position === 'key' ? ': ' : ''}` : keyword.name,
        range: new Range(caret.lineNumber, startColumn, caret.lineNumber, endColumn),
      }))
      return { suggestions }
    },
  })
  languages.registerHoverProvider(languageOf(format), {
    provideHover(model, caret) {
      const { word, startColumn = 1, endColumn = 1 } = model.getWordAtPosition(caret) ?? {}
      const line = model.getLineContent(caret.lineNumber)
      // A keyword in the middle of a description is only a word.
      if (isJson && (line[startColumn - 2] !== '"' || line[endColumn - 1] !== '"')) return undefined
      const keyword = keywordsAt(model, caret).keywords.find(({ name }) => name === word)
      const range = new Range(caret.lineNumber, startColumn, caret.lineNumber, endColumn)
      return keyword && { range, contents: [explain(keyword)] }
    },
  })
}

export function registerSchemaLanguages(): void {
  for (const format of FORMAT_NAMES) {
    if (format !== 'protobuf') {
      languages.register({ id: format })
      languages.setMonarchTokensProvider(format, JSON_TOKENS)
      languages.setLanguageConfiguration(format, JSON_EDITING)
      languages.registerDocumentFormattingEditProvider(format, JSON_FORMATTER)
    }
    offerKeywords(format)
  }
}
