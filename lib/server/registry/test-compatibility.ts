import type { Context } from '../context'
import { breaksOf } from './compatibility'
import { isRegistryError, RegistryError } from './errors'
import { existingVersion, subjectVersions, type VersionChoice } from './subjects'
import type { Submission } from './submission'
import { isSmallJob } from './tasks'

/** Why the schema is not compatible. `isVerbose` counts an invalid schema among the reasons, in place of an error. */
export async function testCompatibility(
  context: Context,
  submission: Submission,
  choice: VersionChoice | undefined,
  isVerbose: boolean,
): Promise<string[]> {
  const { name, format } = submission
  const { catalog } = context.store.known
  const live = subjectVersions(catalog, name)
  if (typeof choice === 'number' && live.length === 0)
    throw new RegistryError('unknownVersion', `Version ${choice} of '${name}' not found.`)
  const chosen = choice && live.length > 0 ? existingVersion(catalog, name, choice) : undefined
  const input = { submission, version: chosen?.version }
  // A short JSON Schema can still take the solver its whole budget.
  const isQuick =
    (format === 'avro' || format === 'protobuf') && isSmallJob(submission, chosen ? [chosen] : catalog.historyOf(name))
  try {
    return isQuick ? breaksOf(input, { catalog }) : await context.engine.run('breaksOf', input)
  } catch (error) {
    if (isVerbose && isRegistryError(error)) return [error.message]
    throw error
  }
}
