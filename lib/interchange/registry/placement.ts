// How another registry's subjects are named in the catalog. With a context of their own, its default context becomes
// that one, and its `.eu` becomes that one's `.eu`, so each keeps its own ids.

import { digestOf } from '@/lib/model/digest'
import { name as resourceName } from '@/lib/model/kinds/common'
import { LIMITS } from '@/lib/model/limits'
import { DEFAULT_CONTEXT, isScope, qualifySubject, splitSubject } from '@/lib/model/subjects'
import { toName } from '../names'

export interface Placement {
  context?: string | null
}

export function localContext(remote: string, { context }: Placement): string {
  return context ? context + (remote === DEFAULT_CONTEXT ? '' : remote) : remote
}

/** A name that no resource can have gives way to a near one, which is the same on every import. */
export function localName(remote: string, placement: Placement): { name: string; isRenamed: boolean } {
  const { context, subject } = splitSubject(remote)
  const name = qualifySubject({ context: localContext(context, placement), subject })
  if (resourceName.safeParse(name).success && !isScope(name)) return { name, isRenamed: false }
  const mark = `-${digestOf({ remote }).slice(0, 8)}`
  return { name: toName(name.slice(0, LIMITS.nameLength - mark.length)) + mark, isRenamed: true }
}

/** Absent for a schema outside the context that the registry stands for. */
export function remoteName(local: string, { context: own }: Placement): string | undefined {
  if (!own) return local
  const { context, subject } = splitSubject(local)
  if (context !== own && !context.startsWith(`${own}.`)) return undefined
  return qualifySubject({ context: context.slice(own.length) || DEFAULT_CONTEXT, subject })
}

/** A reference that names no context is in that of the subject which makes it. */
export function referredSubject(referrer: string, written: string): string {
  const { context } = splitSubject(written.startsWith(':.') ? written : referrer)
  return qualifySubject({ context, subject: splitSubject(written).subject })
}

export function writtenReference(referrer: string, target: string): string {
  const { context, subject } = splitSubject(target)
  return context === splitSubject(referrer).context ? subject : `:${context}:${subject}`
}
