import type { SchemaVersion } from '@/lib/model/schema-version'
import type { Context } from '../context'
import { findEquivalent, findVerbatim } from './look-up'
import { subjectVersions } from './subjects'
import type { Submission } from './submission'
import { isSmallJob } from './tasks'

/** The subject's version that says what was sent. A live one comes before a deleted one. */
export async function findRegistered(
  context: Context,
  submission: Submission,
  withDeleted = false,
): Promise<SchemaVersion | undefined> {
  const live = withDeleted ? await findRegistered(context, submission).catch(() => undefined) : undefined
  const { catalog } = context.store.known
  const versions = subjectVersions(catalog, submission.name, withDeleted)
  const verbatim = live ?? findVerbatim(versions, submission)
  if (verbatim || versions.length === 0) return verbatim
  const input = { submission, withDeleted }
  const number = isSmallJob(submission, versions)
    ? findEquivalent(input, { catalog })
    : await context.engine.run('findEquivalent', input)
  return versions.find(({ version }) => version === number)
}
