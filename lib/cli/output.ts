import type { CallOptions } from '@/lib/client/api-client'
import { type Finding, isBlocking } from '@/lib/model/finding'
import type { Kind } from '@/lib/model/keys'
import { allOf, counted } from '@/lib/model/prose'
import type { Requirement } from '@/lib/review/requirements'
import { printable } from './print-findings'

export const JSON_OPTION = { json: { type: 'boolean' } } as const

/** Prints the value with `--json`, and otherwise the paragraphs. */
export function print(
  asJson: boolean | undefined,
  value: unknown,
  paragraphs: () => (string | false | undefined)[],
): void {
  const text = (): string =>
    paragraphs()
      .flatMap((paragraph) => (paragraph ? paragraph.trimEnd() : []))
      .join('\n\n')
  process.stdout.write(`${asJson ? JSON.stringify(value) : text()}\n`)
}

export function exitCodeOf(findings: readonly Finding[]): number {
  return findings.some(isBlocking) ? 1 : 0
}

export function describeCounts(counts: Record<Kind, number>): string {
  const present = Object.entries(counts).filter(([, count]) => count > 0)
  return (
    allOf(present.map(([kind, count]) => counted(count, kind, kind === 'Policy' ? 'Policies' : undefined))) ||
    'no resources'
  )
}

export function describeFindings(findings: readonly Finding[]): string {
  const of = (severity: string): number => findings.filter((finding) => finding.severity === severity).length
  return `${counted(of('error'), 'error')}, ${counted(of('warning'), 'warning')}`
}

export function printChecklist(requirements: readonly Requirement[]): string {
  return requirements
    .map(({ met, label, missing }) => printable(met ? `[x] ${label}` : `[ ] ${label}: ${missing}`))
    .join('\n')
}

/** Names each step of a long call on standard error. Such a call's answer is streamed, so it may be of any size. */
export function showingSteps(): CallOptions {
  let step: string | undefined
  return { onProgress: (progress) => step !== progress.step && process.stderr.write(`${(step = progress.step)}…\n`) }
}
