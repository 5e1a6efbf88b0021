import { isBlocking, type Finding } from '@/lib/model/finding'
import type { Level } from '@/lib/model/schema-terms'
import { EvolutionReport, type NamedVersion } from './evolution-report'
import { diffFields } from './field-changes'
import type { Direction, Mismatch } from './format'
import { FORMAT_LABELS } from './format-labels'
import type { ParsedSchema } from './parsed-schema'
import { findReturningFields } from './returning-fields'

export type Verdict = 'compatible' | 'incompatible' | 'unknown'
export type Rollout = 'any-order' | 'consumers-first' | 'producers-first' | 'none'

export interface Comparison {
  /** Whether each reader that the level names accepts all that its writer can write. */
  verdict: Verdict
  /** Compatible, and no value silently changes meaning. */
  safe: boolean
  findings: Finding[]
}

export interface VersionVerdict extends Record<Direction, Verdict> {
  version: number
  /** Whether the level, or a consumer that uses it, requires this version to be checked. */
  binding: boolean
}

export interface Evolution extends Comparison {
  /** Oldest first. */
  versions: VersionVerdict[]
  /** Who may deploy first, going by the directions that are proved compatible with every binding version. */
  rollout: Rollout
}

export interface EvolutionOptions {
  level: Level
  /** Versions that are checked even when the level is not transitive. */
  inUse?: readonly number[]
  /** Skips what the level does not require: other versions are left out, and the other direction is `unknown`. */
  bindingOnly?: boolean
}

const DIRECTIONS = ['backward', 'forward'] as const

function requires(level: Level, direction: Direction): boolean {
  return level.startsWith('FULL') || level.startsWith(direction === 'backward' ? 'BACKWARD' : 'FORWARD')
}

function worst(a: Verdict, b: Verdict): Verdict {
  return a === 'incompatible' || b === 'compatible' ? a : b
}

function verdictOf(mismatches: Mismatch[]): Verdict {
  if (mismatches.some(({ effect }) => effect === 'rejected')) return 'incompatible'
  return mismatches.some(({ effect }) => effect === 'undecided') ? 'unknown' : 'compatible'
}

function rolloutOf(versions: VersionVerdict[]): Rollout {
  const latest = versions.at(-1)
  const counted = versions.filter((version) => version.binding || version === latest)
  const [backward, forward] = DIRECTIONS.map((direction) => counted.every((pair) => pair[direction] === 'compatible'))
  if (backward) return forward ? 'any-order' : 'consumers-first'
  return forward ? 'producers-first' : 'none'
}

/** Whether one step in a run of versions renamed the field. A removal and a later addition are not a rename. */
function wasRenamed(path: string, run: NamedVersion[]): boolean {
  return run.slice(1).some(({ parsed }, step) => {
    const changes = diffFields(run[step]?.parsed.fields ?? [], parsed.fields)
    return changes.some((change) => change.kind === 'renamed' && [change.before.path, change.path].includes(path))
  })
}

/** `run` leads from the old version to the new one. With a report, what is found goes into it. */
function judgePair(
  old: NamedVersion,
  next: NamedVersion,
  direction: Direction,
  run: () => NamedVersion[],
  report?: EvolutionReport,
): Verdict {
  const { format, source, schema, usable } = next.parsed
  if (!usable) return 'unknown'
  if (old.parsed.source.format !== source.format) {
    const [from, to] = [FORMAT_LABELS[old.parsed.source.format], FORMAT_LABELS[source.format]]
    report?.addFormatChange(old, direction, from, to)
    return 'incompatible'
  }
  if (!old.parsed.usable) {
    report?.addUnusable(old)
    return 'unknown'
  }
  const [reader, writer] = direction === 'backward' ? [schema, old.parsed.schema] : [old.parsed.schema, schema]
  const mismatches = format.canRead(reader, writer, direction, report ? 'mismatches' : 'verdict')
  if (report) {
    const holds = ({ rename, field }: Mismatch): boolean => !rename || run().length === 2 || wasRenamed(field, run())
    report.addMismatches(old, direction, mismatches.filter(holds))
  }
  return verdictOf(mismatches)
}

/** Judges a new version against the earlier ones, oldest first. The portal, the registry and the CLI all end here. */
export function judgeEvolution(next: NamedVersion, history: NamedVersion[], options: EvolutionOptions): Evolution {
  const { level, inUse, bindingOnly } = options
  const report = new EvolutionReport(next)
  const versions: VersionVerdict[] = []
  let verdict: Verdict = next.parsed.usable && !next.parsed.findings.some(isBlocking) ? 'compatible' : 'unknown'

  // Newest first, so that a break is told against the latest version that it affects.
  for (const [age, old] of history.toReversed().entries()) {
    const { version } = old
    const binding = level !== 'NONE' && (age === 0 || level.endsWith('_TRANSITIVE') || !!inUse?.includes(version))
    if (bindingOnly && !binding) continue
    const pair: VersionVerdict = { version, binding, backward: 'unknown', forward: 'unknown' }
    const run = (): NamedVersion[] => [...history.slice(-age - 1), next]
    for (const direction of DIRECTIONS) {
      const isRequired = binding && requires(level, direction)
      if (bindingOnly && !isRequired) continue
      pair[direction] = judgePair(old, next, direction, run, isRequired ? report : undefined)
      if (isRequired) verdict = worst(verdict, pair[direction])
    }
    versions.push(pair)
  }
  versions.reverse()
  if (level !== 'NONE') for (const finding of findReturningFields(next, history)) report.add(finding)

  const findings = [...next.parsed.findings, ...report.findings()]
  const safe = verdict === 'compatible' && !findings.some(isBlocking)
  return { verdict, safe, findings, versions, rollout: rolloutOf(versions) }
}

/** Judges two schemas that have no history. */
export function judgeChange(old: ParsedSchema, next: ParsedSchema, options: EvolutionOptions): Evolution {
  const history = [{ version: 1, name: 'the old schema', parsed: old }]
  return judgeEvolution({ version: 2, name: 'the new schema', parsed: next }, history, options)
}
