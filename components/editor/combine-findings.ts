import type { EditorFinding } from './documents'

/** The rules that the worker applies too. */
const COMPARED = /^(schema\/valid|evolution\/(compatible|meaning|undecided|caution|note))$/

const gistOf = ({ rule, message }: EditorFinding): string => `${rule} ${message}`

/**
 * The findings to show, each once. The server's answer is the whole truth about a draft that it has seen. Until it has
 * seen this one, the worker speaks for the schema, and the rest of the last answer stays.
 */
export function combineFindings(local: EditorFinding[], server: EditorFinding[], isCurrent: boolean): EditorFinding[] {
  if (isCurrent) return [...local.filter(({ document }) => document !== 'text'), ...server]
  const affected = new Map(server.map((finding) => [gistOf(finding), finding.affects]))
  return [
    ...local.map((finding) => ({ ...finding, affects: affected.get(gistOf(finding)) })),
    ...server
      .filter(({ rule, document }) => document !== 'text' || !COMPARED.test(rule))
      .map((finding) => ({ ...finding, isStale: true })),
  ]
}
