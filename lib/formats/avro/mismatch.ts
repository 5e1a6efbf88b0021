import type { Json } from '@/lib/model/json'
import type { Mismatch } from '../format'
import type { UnitChange } from '../units'
import type { AvroType, Branch, EnumType, FixedType, NamedType, RecordField } from './types'

/** A reader's field with the writer's field that feeds it. */
export interface FieldPair {
  readerField: RecordField
  writerField: RecordField
}

/** Which field of a pair is the old one, and which the new. */
export const SIDES_BY_AGE = {
  backward: ['writerField', 'readerField'],
  forward: ['readerField', 'writerField'],
} as const

/** The value that shows a harmful change: what the writer means by it, and what the reader takes it for. */
export interface Misreading {
  meant: Json
  taken: Json
}

export type Disagreement =
  | { kind: 'type'; readerType: AvroType; writerType: Branch; pair?: FieldPair }
  | { kind: 'too-large' }
  | { kind: 'name'; readerType: NamedType; writerType: NamedType }
  | { kind: 'size'; readerType: FixedType; writerType: FixedType }
  | { kind: 'symbols'; readerType: EnumType; symbols: string[] }
  | { kind: 'missing-field'; readerField: RecordField; renamedFrom?: RecordField }
  | { kind: 'ambiguous-alias'; readerField: RecordField; sources: RecordField[] }
  | { kind: 'respelled'; readerType: EnumType; written: string; read: string }
  | ({ kind: 'renamed' | 'default' } & FieldPair)
  | ({ kind: 'unit' } & FieldPair & UnitChange)
  | ({ kind: 'meaning'; readerType: Branch; writerType: Branch; pair?: FieldPair } & Misreading)

export type AvroMismatch = Mismatch & Disagreement
