import type { Output } from '@/lib/client/api-client'
import { laidOut } from '@/lib/formats/lay-out'
import type { Finding, TextPosition } from '@/lib/model/finding'
import type { Kind } from '@/lib/model/keys'
import type { FormatName } from '@/lib/model/schema-terms'

/** What is typed: a resource's YAML, a schema's own text, and a migration plan that goes with the change. */
export interface Texts {
  yaml: string
  text?: string
  plan?: string
}
export type DocumentId = keyof Texts

/** Each new `caret` object moves the caret there. */
export interface Place {
  document: DocumentId
  caret?: Partial<TextPosition>
}

/** One with a `resource` is on another resource than those that are typed here. */
export interface EditorFinding extends Finding {
  document?: DocumentId
  /** It was found in an earlier text, so its position and its quick fixes may no longer hold. */
  isStale?: boolean
}

export function placeOf({ document, line, column }: EditorFinding): Place | undefined {
  return document && { document, caret: { line, column } }
}

/** What a schema's next version is compared with. */
export type History = Output<'GET /schemas/:name/history'>

export type Copy = NonNullable<Output<'GET /drafts/start'>['published']>

/** What the editor is opened on. A new resource has a template, and no name yet. */
export interface Subject extends Output<'GET /drafts/start'> {
  kind: Kind
  name?: string
  template?: Texts
  /** That of a new schema's template. */
  format: FormatName
  /** The proposal that was asked for, where it can no longer be revised. */
  closedProposal?: number
  history?: History
}

export function textsOf({ resource, yaml }: Pick<Copy, 'resource' | 'yaml'>): Texts {
  return { yaml, text: resource.kind === 'Schema' ? laidOut(resource.text) : undefined }
}

export function isSameTexts(first: Texts, second: Texts): boolean {
  return first.yaml === second.yaml && first.text === second.text && first.plan === second.plan
}
