import type { QuickFix, TextRange, Witness } from '@/lib/model/finding'
import type { Json } from '@/lib/model/json'
import type { FormatName, JsonSchemaDraft, WriterMode } from '@/lib/model/schema-terms'

/** A schema's text, with all that is needed to read it. It is parsed once for each object, so never change one. */
export interface SchemaSource {
  format: FormatName
  text: string
  /** Import name to text: an Avro full name, a Protobuf import path, or the target of a `$ref` or `$import`. */
  references?: Record<string, string>
  /** For a JSON Schema with no `$schema`. The default is draft-07. */
  draft?: JsonSchemaDraft
  /** The default is `declared`. */
  writers?: WriterMode
}

/** A place in a schema's text, or in that of one of its references. */
export interface SchemaPlace {
  pointer: string
  reference?: string
}

export interface SchemaProblem extends SchemaPlace {
  severity: 'error' | 'warning'
  message: string
  fix?: string
  /** Given for syntax errors, which no pointer can locate. */
  range?: TextRange
}

export interface ParseResult<Schema> {
  /** Absent when the text is too broken to mean anything. Small flaws, such as a wrong default, leave it usable. */
  schema?: Schema
  problems: SchemaProblem[]
}

export interface Field extends SchemaPlace {
  /** Names from the root, joined by dots. Arrays, maps and unions add no segment: `lines.sku`. */
  path: string
  name: string
  /** 0 for the root's own fields. */
  depth: number
  /** Short, for people, and without nullability: `string`, `array<Line>`, `timestamp-millis`. */
  type: string
  /** Whether a reader refuses data that leaves it out. */
  required: boolean
  nullable: boolean
  default?: Json
  description?: string
  unit?: string
  /** An enumeration's values. */
  symbols?: string[]
  /** Other names under which it is read. */
  aliases?: string[]
  /** A Protobuf field's number. */
  number?: number
  deprecated?: boolean
  /** Written in the schema itself, in lower case. */
  tags: string[]
}

export interface PayloadProblem {
  /** Into the payload. */
  pointer: string
  message: string
}

/** `backward`: the new schema reads what the old one wrote. `forward`: the reverse. */
export type Direction = 'backward' | 'forward'

export type Wanted = 'mismatches' | 'verdict'

/** One way in which a reader and a writer disagree. Formats extend it with a `kind` and that kind's facts. */
export interface Mismatch {
  /**
   * `rejected`: the reader fails on a payload. `misread`: it decodes, but a value changes or is lost.
   * `undecided`: there is neither a proof nor a payload. `caution` and `note` do not affect the verdict.
   */
  effect: 'rejected' | 'misread' | 'undecided' | 'caution' | 'note'
  /** As in `Field.path`; empty at the root. */
  field: string
  /** The nearest place that exists on each side. */
  reader: SchemaPlace
  writer: SchemaPlace
  /** There for `rejected` and `misread`, unless the writer has no such payload. It may be built each time it is read. */
  witness?: Witness
  /** Set when it rests on `findRenames`. It is dropped where the removal and the addition came in separate versions. */
  rename?: boolean
}

/** How a mismatch is being told: which side is the new schema, and what to call each side ("version 3"). */
export interface Telling {
  direction: Direction
  reader: string
  writer: string
  /** The text of the new schema, which quick fixes edit. */
  newText: string
}

export interface Explanation {
  message: string
  fix?: string
  quickFixes?: QuickFix[]
}

/** All that evseal knows of a schema language. Levels, history, field rules and screens are written on top of it. */
export interface Format<Schema = unknown, Found extends Mismatch = Mismatch> {
  parse(source: SchemaSource): ParseResult<Schema>
  /** Where each pointer stands in the text. Positions cost time, so only findings ask for them. */
  locate(text: string, pointers: readonly string[]): (TextRange | undefined)[]
  /** Depth first, in the order written. A recursive type is not entered twice on one path. At most `LIMITS.fields`. */
  fields(schema: Schema): Field[]
  /** The schema's own description. */
  describe(schema: Schema): string | undefined
  /** Those of the payload as a whole. They are what `Field.tags` would be for a field of the root's type. */
  tags(schema: Schema): string[]
  /**
   * Every way in which the reader fails to read what the writer can write. Empty when that is proved not to happen.
   * Where only the verdict is wanted, it may stop at the first that is `rejected`.
   */
  canRead(reader: Schema, writer: Schema, direction: Direction, wanted?: Wanted): Found[]
  explain(mismatch: Found, telling: Telling): Explanation
  validate(schema: Schema, payload: Json): PayloadProblem[]
  /** A believable, valid payload. Absent for a schema that accepts nothing. */
  example(schema: Schema): Json | undefined
  /**
   * Equal for texts that differ only in layout. It keeps defaults and descriptions, and needs no references.
   * Absent for text that cannot be read. Stored fingerprints rest on it, so its output never changes.
   */
  canonical(text: string): string | undefined
}

/** A keyword, for the editor's completion and hover. */
export interface Keyword {
  name: string
  /** `key` is written before a colon, or starts a statement; `value` is a type or a constant. */
  position: 'key' | 'value'
  summary: string
  /** Its section of the specification. */
  url: string
}
