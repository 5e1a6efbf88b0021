import type { PayloadProblem } from '@/lib/formats/format'
import { inspectSchema } from '@/lib/formats/inspect'
import { parseJson } from '@/lib/formats/json-text'
import type { History } from '../documents'

export interface PayloadTrial {
  /** Why the payload is not JSON. */
  fault?: string
  versions: { label: string; problems?: PayloadProblem[]; example?: string }[]
}

/** Validates a payload against the published version and the draft. With no payload, each gives its example alone. */
export function tryPayload({ text, payload }: { text: string; payload: string }, history?: History): PayloadTrial {
  if (!history) return { versions: [] }
  const { value, problem } = payload.trim() ? parseJson(payload) : {}
  const sources = [
    ...history.history.slice(-1).map(({ version, source }) => ({ label: `Version ${version}`, source })),
    { label: 'Your draft', source: { ...history.source, text } },
  ]
  return {
    fault: problem && `This is not JSON, at line ${problem.range?.line ?? 1}. ${problem.message}`,
    versions: sources.map(({ label, source }) => {
      const schema = inspectSchema(source)
      const example = JSON.stringify(schema.example(), null, 2)
      return { label, example, problems: value === undefined ? undefined : schema.validate(value) }
    }),
  }
}
