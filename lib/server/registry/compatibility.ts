import { inspectVersion, schemaSource } from '@/lib/formats/catalog-schemas'
import { findingInOneLine } from '@/lib/formats/finding-text'
import { parseOnce } from '@/lib/formats/formats'
import { compareWithHistory, type HistoryRequest } from '@/lib/formats/history'
import type { Catalog } from '@/lib/model/catalog'
import { type Finding, isBlocking } from '@/lib/model/finding'
import { RULES } from '@/lib/rules/packs'
import { policyOf, severityFor } from '@/lib/rules/policy'
import { bindingHistory, predecessorOf, withSource } from '@/lib/rules/scope/binding-history'
import { RegistryError } from './errors'
import { resolveSubmission, type Submission } from './submission'

const MOST_TOLD = 20

export function toldInBrief(findings: readonly Finding[]): string[] {
  const rest = findings.length - MOST_TOLD
  return [...findings.slice(0, MOST_TOLD).map(findingInOneLine), ...(rest > 0 ? [`There are ${rest} more.`] : [])]
}

export function invalidSchema(findings: readonly Finding[]): RegistryError {
  return new RegistryError('invalidSchema', `Invalid schema. ${toldInBrief(findings).join(' ')}`)
}

/** Why a schema cannot follow one version or, by default, all that bind the subject's next one. Empty when it can. */
export function breaksOf(
  { submission, version }: { submission: Submission; version?: number },
  { catalog }: { catalog: Catalog },
): string[] {
  const { name } = submission
  const { source } = resolveSubmission(catalog, submission)
  const earlier = predecessorOf(catalog, name)
  let binding: Omit<HistoryRequest, 'source'> = earlier
    ? bindingHistory(catalog, earlier, new Date())
    : { history: [], level: 'NONE' }
  const chosen = version === undefined ? undefined : schemaSource(catalog, name, version)
  if (version !== undefined && chosen) binding = { level: binding.level, history: [{ version, source: chosen }] }

  const request = withSource({ ...binding, bindingOnly: true }, source)
  const parsed = parseOnce(request.source)
  const blocking = compareWithHistory(request, parsed).findings.filter(isBlocking)
  if (blocking.length === 0) return []
  // As in a registration, a small flaw that the subject was imported with is in the baseline.
  const published = parsed.usable ? inspectVersion(catalog, name)?.findings : undefined
  const baseline = new Set(published?.map(({ message }) => message))
  const flaws = parsed.findings.filter((flaw) => isBlocking(flaw) && !baseline.has(flaw.message))
  if (flaws.length > 0 || !earlier) throw invalidSchema(flaws)
  const applies = ({ rule: id }: Finding): boolean => {
    const rule = RULES.find((known) => known.id === id)
    return !rule || severityFor(policyOf(catalog), rule, catalog, earlier) === 'error'
  }
  return toldInBrief(blocking.filter((finding) => !baseline.has(finding.message) && applies(finding)))
}
