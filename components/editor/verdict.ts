import { isBlocking } from '@/lib/model/finding'
import { counted } from '@/lib/model/prose'
import type { Checks } from './use-checks'

export interface Verdict {
  tone: 'neutral' | 'good' | 'warn' | 'bad'
  title: string
  detail: string
}

const BREAKS = [
  ['evolution/compatible', 'Breaking change', 'A reader would reject payloads that are valid.'],
  ['evolution/meaning', 'Changes the meaning', 'Payloads still decode, but a value changes or is lost.'],
  ['evolution/undecided', 'Not proved safe', 'There is neither a proof nor a payload, and that never passes.'],
] as const

export function isBreak({ rule }: { rule: string }): boolean {
  return BREAKS.some(([id]) => id === rule)
}

/** The one thing to know about a draft. It never passes what has not been checked. */
export function verdictOf({ local, findings, isChanged, assessment, history, error }: Checks): Verdict {
  const unchecked: Verdict = error
    ? { tone: 'warn', title: 'Not checked', detail: 'Your draft is kept.' }
    : { tone: 'neutral', title: 'Checking', detail: 'Reading the draft.' }
  if (!local) return unchecked
  const { schema } = local
  if (!isChanged && !assessment) {
    const detail = schema ? 'See what would break, as you type.' : 'It is checked as you type.'
    return { tone: 'neutral', title: 'No changes yet', detail }
  }

  const blocking = findings.filter(isBlocking)
  const own = findings.filter(({ resource }) => !resource)
  if (schema?.isUsable === false || own.some((finding) => finding.rule === 'schema/valid' && isBlocking(finding))) {
    return { tone: 'bad', title: 'Invalid schema', detail: 'No serializer could use it as it stands.' }
  }
  if (blocking.some(({ rule }) => rule.startsWith('file/'))) {
    return { tone: 'bad', title: 'Invalid resource', detail: 'It cannot be proposed until this is mended.' }
  }
  for (const [rule, title, detail] of BREAKS) {
    const breaks = [...local.findings, ...findings].some((finding) => finding.rule === rule)
    if (!breaks) continue
    return blocking.some((finding) => finding.rule === rule)
      ? { tone: 'bad', title, detail }
      : { tone: 'warn', title, detail: `${detail} A waiver or the policy lets it through.` }
  }

  const binding = schema?.versions.filter((version) => version.binding).map(({ version }) => version) ?? []
  if (blocking.length > 0) {
    const isSignable = blocking.every(({ clearedBy }) => clearedBy)
    const problem = isSignable ? 'needs a security sign-off' : 'blocked by the rules'
    return {
      tone: binding.length > 0 || isSignable ? 'warn' : 'bad',
      title: binding.length > 0 ? `Compatible, but ${problem}` : `Valid, but ${problem}`,
      detail: `${counted(blocking.length, 'finding')} to settle before it is published. It can be proposed now.`,
    }
  }
  if (error) return unchecked
  if (binding.length > 0) {
    const against = binding.length === 1 ? `version ${binding[0]}` : `${binding.length} earlier versions`
    return { tone: 'good', title: 'Compatible', detail: `Proved against ${against}, at ${history?.level}.` }
  }
  return assessment ? { tone: 'good', title: 'Passes every check', detail: 'No finding blocks it.' } : unchecked
}
