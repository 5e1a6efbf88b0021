import type { SchemaVersion } from '@/lib/model/schema-version'
import { lengthOf } from '../catalog/packed-contents'
import { breaksOf } from './compatibility'
import { findEquivalent, findProposed } from './look-up'
import { planRegistration, planTogether } from './plan-registration'
import type { Submission } from './submission'

export const registryTasks = { breaksOf, findEquivalent, findProposed, planRegistration, planTogether }

/** A few milliseconds' worth. */
const CHARACTERS_IN_PLACE = 512 * 1024

/** A hand-over to the engine's thread costs more than a small job, and a large one in place would stall every reader. */
export function isSmallJob(submission: Submission, versions: readonly SchemaVersion[]): boolean {
  const characters = versions.reduce((sum, held) => sum + lengthOf(held), submission.text.length)
  return characters * (1 + submission.references.length) < CHARACTERS_IN_PLACE
}
