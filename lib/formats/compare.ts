import {
  DEFAULT_LEVEL,
  FORMAT_NAMES,
  JSON_SCHEMA_DRAFTS,
  LEVELS,
  WRITER_MODES,
  type FormatName,
  type JsonSchemaDraft,
  type Level,
  type WriterMode,
} from '@/lib/model/schema-terms'
import { judgeChange, type Comparison } from './evolution'
import { FORMATS } from './formats'
import { ParsedSchema } from './parsed-schema'

export interface CompareOptions {
  format: FormatName
  /** The text of each schema. */
  old: string
  new: string
  /** The default is BACKWARD: the new schema reads what the old one wrote. */
  level?: Level
  /** For a JSON Schema with no `$schema`. The default is draft-07. */
  draft?: JsonSchemaDraft
  /** Whether producers of an open JSON object send only the properties that it lists (the default), or any. */
  writers?: WriterMode
  /** Import name to text. */
  oldReferences?: Record<string, string>
  newReferences?: Record<string, string>
}

/** A mistyped level would otherwise require nothing, and pass everything. */
function checkOption(name: string, value: string, allowed: readonly string[]): void {
  if (!allowed.includes(value)) throw new TypeError(`${name} must be one of ${allowed.join(', ')}, not "${value}".`)
}

/** Invalid schema text is a finding and never a pass. Only a wrong option throws. */
export function compareSchemas(options: CompareOptions): Comparison {
  const { format, level = DEFAULT_LEVEL, draft, writers } = options
  checkOption('format', format, FORMAT_NAMES)
  checkOption('level', level, LEVELS)
  if (draft !== undefined) checkOption('draft', draft, JSON_SCHEMA_DRAFTS)
  if (writers !== undefined) checkOption('writers', writers, WRITER_MODES)
  if (typeof options.old !== 'string' || typeof options.new !== 'string') {
    throw new TypeError('old and new must be the text of each schema.')
  }

  const parse = (text: string, references?: Record<string, string>): ParsedSchema =>
    new ParsedSchema(FORMATS[format], { format, text, references, draft, writers })
  const old = parse(options.old, options.oldReferences)
  const next = parse(options.new, options.newReferences)
  const { verdict, safe, findings } = judgeChange(old, next, { level, bindingOnly: true })
  return { verdict, safe, findings }
}
