import type { JsonDocument } from '../json-text'
import type { Shape } from './shape'

/** A parsed JSON Schema or JSON Structure document. */
export interface ShapeSchema {
  root: Shape
  /** With all that a payload may opt into, where a format has such a thing. */
  fullest?(): ShapeSchema
  /** The document itself, and then each that it refers to. */
  documents: [JsonDocument, ...JsonDocument[]]
  /** Whether producers send only the properties that the schema lists. */
  isDeclared: boolean
  /** A construct that the shapes only approximate, so that no comparison may pass. */
  approximated?: string
}
