import type { Json } from '@/lib/model/json'
import type { Mismatch } from '../format'
import type { UnitChange } from '../units'
import type { Enum, EnumValue, Field, Message } from './types'

/** A reader's field and a writer's. */
export interface FieldPair {
  readerField: Field
  writerField: Field
}

/** Changes that make a reader fail, or get something other than what was written. */
export type Break =
  | ({ kind: 'wire-type' | 'repeated' | 'map-keys' | 'other-field' | 'renumbered' | 'replaced' } & FieldPair)
  | ({ kind: 'unit' } & FieldPair & UnitChange)
  | ({ kind: 'number'; value: Json; read: Json | undefined } & FieldPair)
  | ({ kind: 'default' | 'time' | 'unset-case' } & FieldPair)
  | { kind: 'required'; readerField: Field; isInWriter: boolean }
  | { kind: 'too-large' }
  | { kind: 'oneof'; oneof: string; fields: [Field, Field] }
  | { kind: 'reserved-reused'; name: string; number: number }
  | { kind: 'enum-value'; value: EnumValue; readAs: EnumValue | undefined; movedTo: number | undefined }
  | {
      kind: 'message-gone'
      message: Message
      index: number
      occupant: Message | undefined
      movedTo: number | undefined
    }

/** Changes that leave the bytes alone. They are told from the old schema to the new, whichever reads. */
export type Caution =
  | { kind: 'renamed'; subject: string; from: string; to: string }
  | { kind: 'deleted'; owner: Message | Enum; name: string; number: number }
  | { kind: 'unreserved'; owner: Message | Enum; what: string }
  | { kind: 'oneof-moved'; name: string }
  | { kind: 'reordered'; name: string }
  | { kind: 'method'; name: string; isRemoved: boolean }

export type ProtoMismatch = Mismatch & (Break | Caution)
