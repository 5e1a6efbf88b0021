import type { Json } from '@/lib/model/json'
import type { Mismatch } from '../../format'
import type { Rule } from '../requirements'
import type { Shape } from '../shape'

/** The declaration of a property that was renamed, on each side. */
export interface Renaming {
  written: string
  read: string
  writerProperty: Shape
  readerProperty: Shape
}

export type Facts =
  /** The reader takes no value of these kinds. */
  | { kind: 'type'; kinds: number; readerShapes: readonly Shape[]; writerShapes: readonly Shape[] }
  /** `lost` is the enumerated values that the writer has and the reader lacks. */
  | { kind: 'rule'; rule: Rule; holder: Shape; writerParts: readonly Shape[]; lost?: Json[] }
  /** `holder` requires it. `declared` and `known` are its declarations by the reader and by the writer. */
  | {
      kind: 'missing'
      name: string
      holder: Shape
      declared?: Shape
      known?: Shape
      renaming?: Renaming
      sample?: Json
    }
  | { kind: 'forbidden'; isOpen: boolean }
  /** The reader restricts a property that an open writer may fill with anything. */
  | { kind: 'undeclared' }
  | { kind: 'variant'; label?: string }
  | { kind: 'refused'; problem: string }
  | { kind: 'renamed'; renaming: Renaming }
  | { kind: 'unit' | 'currency' | 'format' | 'encoding' | 'order' | 'digits'; written: string; read: string }
  /** The same text or number stands for something else. */
  | { kind: 'representation'; aspect: string; written: string; read: string }
  /** The root has no rules, and `holder` has schemas that nothing refers to. */
  | { kind: 'unused'; holder: string }
  | { kind: 'default'; written: Json; read: Json }
  | { kind: 'swapped'; written: readonly string[]; read: readonly string[] }
  | { kind: 'bytes' | 'added' | 'incomplete' }
  | { kind: 'undecided'; construct: string }

/** `condition` completes "when …", for a rule that does not always apply. `member` is as in `Route`. */
export type ShapeMismatch = Mismatch &
  Facts & {
    condition?: string
    member?: string
    /** A break only if the schemas, which name no draft, are read as 2020-12. */
    needsLatestDraft?: boolean
  }
