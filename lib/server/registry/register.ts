import type { SchemaVersion } from '@/lib/model/schema-version'
import { can } from '@/lib/model/roles'
import { IdTaken } from '../catalog/schema-ids'
import { Refusal } from '../refusal'
import { type Call, demand } from '../use-case'
import { RegistryError } from './errors'
import { findProposalOf } from './find-proposal'
import { findRegistered } from './find-registered'
import { modeOf } from './modes'
import type { Outcome, Registration } from './plan-registration'
import { registerTogether } from './register-together'
import { type RegistryWrite, writeUnderReview } from './reviewed-write'
import { checkName, inDevelopment } from './subjects'
import type { Submission } from './submission'

/** Development shares its context's ids with production, so an author may use up half of them at most. */
const HIGHEST_ID_OF_AUTHORS = 2 ** 30

/** As with any import, only an admin adds unreviewed versions to production, and never to what has been reviewed. */
async function checkMayImport(call: Call, { name, id = 0 }: Submission): Promise<void> {
  const isFree = inDevelopment(call.store.known.catalog, name)
  if (!can(call.actor, 'administer') && (!isFree || id > HIGHEST_ID_OF_AUTHORS))
    throw new Refusal(
      'forbidden',
      `In production, or with an id above ${HIGHEST_ID_OF_AUTHORS}, only an admin imports versions.`,
    )
  if (isFree) return
  const where = { key: `Schema/${name}`, publication: { mode: { not: 'imported' } } }
  if (await call.db.revision.count({ where }))
    throw new RegistryError('notPermitted', `'${name}' has been reviewed, so no version is imported into it.`)
}

function throwRefusal(plan: Outcome): void {
  if (plan.outcome === 'refused') throw Object.assign(new Error(plan.message), { errorCode: plan.errorCode })
}

async function registerAlone(call: Call, registration: Registration): Promise<void> {
  const { name } = registration.submission
  await writeUnderReview(call, async (catalog): Promise<RegistryWrite | undefined> => {
    const plan = await call.engine.run('planRegistration', registration)
    throwRefusal(plan)
    if (!('edits' in plan)) return undefined
    if (plan.outcome === 'imported') await checkMayImport(call, registration.submission)
    const grounds = ({ free: 'exempt', imported: 'imported', 'for-review': undefined } as const)[plan.outcome]
    const title = catalog.get('Schema', name) ? `Register a new version of ${name}` : `Register ${name}`
    const proposedAs = grounds ? undefined : await findProposalOf(call, registration.submission)
    return { edits: plan.edits, key: plan.key, grounds, title, isAutomatic: true, proposedAs }
  }).catch((error) =>
    Promise.reject(error instanceof IdTaken ? new RegistryError('notPermitted', error.message) : error),
  )
}

async function registerNew(call: Call, submission: Submission): Promise<void> {
  demand('propose', call)
  checkName(submission.name)
  const registration = { submission, teams: call.actor.teams }
  if (inDevelopment(call.snapshot.catalog, submission.name)) {
    const plan = await registerTogether(call, registration)
    throwRefusal(plan)
    if (plan.outcome === 'free' || plan.outcome === 'exists') return
  }
  await registerAlone(call, registration)
}

/** Sending a live version again changes nothing, so it takes no right to write, and no database. */
export async function register(call: Call, submission: Submission): Promise<SchemaVersion> {
  const { name, id, version } = submission
  let held = await findRegistered(call, submission)
  const isRepeat =
    version !== undefined && version !== held?.version && modeOf(call.snapshot.catalog, name) === 'IMPORT'
  if (!held || isRepeat) {
    await registerNew(call, submission)
    held = await findRegistered(call, submission)
  }
  if (!held)
    throw new RegistryError('notPermitted', `'${name}' was published with other content. Look at its latest version.`)
  if (id !== undefined && id !== held.id)
    throw new RegistryError('idMismatch', `This schema is registered with the id ${held.id}, not ${id}.`)
  return held
}
