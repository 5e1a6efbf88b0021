import type { Json } from '@/lib/model/json'
import { LIMITS } from '@/lib/model/limits'
import type { Wanted } from '../../format'
import { Undecided, withBudget } from '../budget'
import { isLess } from '../decimal'
import { Likeness } from '../likeness'
import type { ShapeSchema } from '../shape-schema'
import { accepts, PayloadProblems } from '../validate'
import { breaksIn } from './breaks'
import type { ShapeMismatch } from './mismatch'
import { misreadsIn, remarksIn } from './misreads'
import { Pairings, type Pairing } from './pairings'
import { Prover } from './prover'

/** For each of a comparison's phases: a second of work, at most. */
const STEPS = 5_000_000
const AT_ROOT = { field: '', reader: { pointer: '' }, writer: { pointer: '' } }
const ANNOTATION = /\/(default|examples?)(\/\d+)?$/

/** Shapes hold doubles, so two numbers that differ only in digits beyond a double's cannot be told apart. */
function roundedAway(...schemas: ShapeSchema[]): string | undefined {
  const seen = new Map<number, string>()
  for (const { wideNumbers } of schemas.flatMap(({ documents }) => documents)) {
    for (const [pointer, written] of wideNumbers) {
      const digits = written.toLowerCase()
      if (ANNOTATION.test(pointer) || !Number.isFinite(Number(digits))) continue
      const other = seen.get(Number(digits)) ?? digits
      if (isLess(other, digits) || isLess(digits, other))
        return `the numbers ${other} and ${digits}, which round to one double`
      seen.set(Number(digits), digits)
    }
  }
  return undefined
}

function refused(value: Json, problem = ''): ShapeMismatch {
  return { ...AT_ROOT, kind: 'refused', effect: 'rejected', problem, witness: { value } }
}

/** For a break that no pairing explains, the validator says what it holds against the witness. */
function unexplained({ root }: ShapeSchema, value: Json): ShapeMismatch {
  const problems = new PayloadProblems()
  withBudget(STEPS, () => accepts(root, value, problems))
  return refused(value, problems.found[0]?.message)
}

/** What is found stays found when the budget runs out. Returns why the list may be incomplete. */
function gather(
  pairings: readonly Pairing[],
  find: (pairing: Pairing) => Iterable<ShapeMismatch>,
  mismatches: ShapeMismatch[],
): string | undefined {
  const told = new Set<string>()
  const outcome = withBudget(STEPS, () => {
    for (const pairing of pairings) {
      for (const mismatch of find(pairing)) {
        const { kind, field, reader, writer } = mismatch
        const detail = 'rule' in mismatch ? mismatch.rule : kind === 'variant' && writer.pointer
        const key = `${kind} ${detail} ${field} ${reader.reference} ${reader.pointer}`
        if (!told.has(key))
          mismatches.push(field === pairing.route.field ? { ...mismatch, member: pairing.route.member } : mismatch)
        if (told.add(key).size >= LIMITS.breaks) return
      }
    }
  })
  return outcome?.construct
}

export function canRead(reader: ShapeSchema, writer: ShapeSchema, wanted?: Wanted): ShapeMismatch[] {
  const likeness = new Likeness()
  const mismatches: ShapeMismatch[] = []
  let doubt = reader.approximated ?? writer.approximated
  const undecided = (construct: string): ShapeMismatch => ({
    ...AT_ROOT,
    kind: 'undecided',
    effect: 'undecided',
    construct,
  })
  if (doubt) return [undecided(doubt)]

  doubt = roundedAway(reader, writer)
  if (!doubt && withBudget(STEPS, () => likeness.alike(writer.root, reader.root)) === true) return []
  // A search that is cut short leaves its solver unusable, so each phase has its own.
  const newProver = (): Prover => new Prover(reader, writer, new Likeness())
  const prover = new Prover(reader, writer, likeness)
  const witness = withBudget(STEPS, () => prover.anyBreak())
  const isCutShort = witness instanceof Undecided
  if (wanted === 'verdict' && witness !== undefined && !isCutShort) return [refused(witness)]
  doubt ??= isCutShort ? witness.construct : prover.solver.doubt

  const pairings = new Pairings(isCutShort ? new Likeness() : likeness, writer.isDeclared)
  const unpaired = withBudget(STEPS, () => pairings.collect(reader.root, writer.root))?.construct
  if (witness !== undefined || doubt) {
    const lister = isCutShort ? newProver() : prover
    const unlisted = gather(pairings.found, (pairing) => breaksIn(pairing, lister), mismatches)
    if (mismatches.length === 0 && witness !== undefined && !isCutShort) mismatches.push(unexplained(reader, witness))
    if (mismatches.length > 0 && (unpaired ?? unlisted))
      mismatches.push({ ...AT_ROOT, kind: 'incomplete', effect: 'note' })
  }
  const isRejected = mismatches.length > 0
  const reviewer = newProver()
  const unreviewed = gather(pairings.found, (pairing) => misreadsIn(pairing, reviewer), mismatches)
  // A change of meaning for which no witness could be built must not pass either.
  doubt ??= unpaired ?? unreviewed ?? (mismatches.length === 0 ? reviewer.solver.doubt : undefined)
  gather(pairings.found, remarksIn, mismatches)
  return doubt && !isRejected ? [...mismatches, undecided(doubt)] : mismatches
}
