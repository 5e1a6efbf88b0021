import type { Finding } from '@/lib/model/finding'
import { printable, printFindings } from './print-findings'

// An answer about the input itself, or none at all, is exit 2. Any other answer is the server's refusal.
const UNUSABLE_STATUSES = [0, 400, 404, 413]

/** Prints why a command failed, and returns its exit code. */
export function reportFailure(error: unknown, asJson: boolean): number {
  const { message, stack, status, findings = [] } = error as Error & { status?: number; findings?: Finding[] }
  const isExpected = (error as Error).name === 'UsageError' || status !== undefined
  const text = (isExpected ? message : (stack ?? String(error))).split('\n').map(printable).join('\n')
  process.stderr.write(`${findings.length > 0 ? `${printFindings(findings)}\n` : ''}${text}\n`)
  if (asJson) process.stdout.write(`${JSON.stringify({ error: message, findings })}\n`)
  return status === undefined || UNUSABLE_STATUSES.includes(status) ? 2 : 1
}
