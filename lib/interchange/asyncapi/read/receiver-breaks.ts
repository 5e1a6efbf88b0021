import { compareSchemas } from '@/lib/formats/compare'
import { isSame } from '@/lib/model/digest'
import { type Finding, isBlocking } from '@/lib/model/finding'
import type { Level } from '@/lib/model/schema-terms'
import type { Payload } from './payload'

function referencesOf({ references = [], dependencies }: Payload): Record<string, string> {
  const texts = new Map(dependencies.map(({ name, text }) => [name, text]))
  const all = [...references, ...dependencies.flatMap((dependency) => dependency.references ?? [])]
  return Object.fromEntries(all.map(({ name, schema }) => [name, texts.get(schema) ?? '']))
}

/** What a sender's new payload breaks for receivers that still read with the old one, and the default level lets pass. */
export function receiverBreaks(before: Payload, after: Payload): Finding[] {
  if (before.format !== after.format) return []
  const [oldReferences, newReferences] = [referencesOf(before), referencesOf(after)]
  if (before.identity === after.identity && isSame(oldReferences, newReferences)) return []
  const { format, text, draft } = after
  const errorsAt = (level: Level): Finding[] =>
    compareSchemas({ format, draft, level, old: before.text, new: text, oldReferences, newReferences }).findings.filter(
      isBlocking,
    )
  const forward = errorsAt('FORWARD')
  const reported = new Set(forward.length > 0 ? errorsAt('BACKWARD').map(({ field }) => field) : [])
  return forward.filter(({ field }) => !reported.has(field))
}
