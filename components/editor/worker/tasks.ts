import type { History } from '../documents'
import { checkTexts } from './check-texts'
import { mergeDraft } from './merge-draft'
import { placeFindings } from './place-findings'
import { tryPayload } from './try-payload'
import { yamlHelp } from './yaml-help'

export const TASKS = { checkTexts, placeFindings, tryPayload, mergeDraft, yamlHelp }

export type TaskName = keyof typeof TASKS
export type TaskInput<Name extends TaskName> = Parameters<(typeof TASKS)[Name]>[0]
export type TaskOutput<Name extends TaskName> = ReturnType<(typeof TASKS)[Name]>

/** `history` is sent only when it changes. */
export interface TaskMessage {
  name: TaskName
  input: unknown
  history?: History
}
