import type { Json } from './json'
import type { ResourceKey } from './keys'

export type Severity = 'error' | 'warning' | 'info'

/** Lines and columns count from 1. */
export interface TextPosition {
  line: number
  column: number
}

export interface TextRange extends TextPosition {
  endLine: number
  endColumn: number
}

/** Replaces `length` characters at `offset`. */
export interface TextEdit {
  offset: number
  length: number
  text: string
}

export interface QuickFix {
  title: string
  edits: TextEdit[]
}

/** A payload, in the format's JSON encoding, that the writer accepts and the reader rejects or misreads. */
export interface Witness {
  value: Json
  /** What the reader gets, when it misreads the payload instead of rejecting it. */
  read?: Json
}

export interface Finding extends Partial<TextRange> {
  /** A permanent id, such as `evolution/compatible`. */
  rule: string
  severity: Severity
  /** What would happen, as a sentence. */
  message: string
  /** The way out, as a sentence. */
  fix?: string
  /** The resource's key, such as `Schema/orders.v1-value`. */
  resource?: ResourceKey
  /** What tells it from the rule's other findings on that resource. It survives reformatting and reordering. */
  about?: string
  /** The path of the payload field concerned, as in `Field.path`. */
  field?: string
  file?: string
  /** Where in the schema or resource, as a JSON pointer. */
  pointer?: string
  /** Set where the pointer and the position are in the schema's own text, and not in its resource. */
  within?: 'schema-text'
  /** Set where a security approver's sign-off on the field clears it. */
  clearedBy?: 'security'
  /** Why a violation does not block: it was already so, a waiver holds, its team is only observed, or it is signed. */
  status?: 'baseline' | 'waived' | 'observed' | 'signed'
  witness?: Witness
  quickFixes?: QuickFix[]
  /** The services that this would hurt, each with its team. */
  affects?: { service: string; team?: string; sinks?: string[] }[]
}

export function isBlocking(finding: Finding): boolean {
  return finding.severity === 'error'
}
