import { inspectSchema } from '@/lib/formats/inspect'
import { channelNamedBy } from '@/lib/interchange/registry/named-channel'
import type { Catalog } from '@/lib/model/catalog'
import { digestOf } from '@/lib/model/digest'
import { type Edit, editOf } from '@/lib/model/edit'
import { isBlocking } from '@/lib/model/finding'
import type { Schema } from '@/lib/model/kinds/schema'
import type { SchemaContent } from '@/lib/model/schema-version'
import { judgeChange } from '@/lib/review/judge'
import { signOffsOf } from '@/lib/review/sign-offs'
import { predecessorOf } from '@/lib/rules/scope/binding-history'
import { ChangeScope } from '@/lib/rules/scope/change-scope'
import { type PlannedRevision, planRevisions } from '../catalog/plan-revisions'
import { invalidSchema, toldInBrief } from './compatibility'
import { configEdits } from './config-edits'
import { isRegistryError, RegistryError } from './errors'
import { findEquivalent, formOf } from './look-up'
import { checkWritable, modeOf } from './modes'
import { inDevelopment } from './subjects'
import { resolveSubmission, type Submission } from './submission'

export interface Registration {
  submission: Submission
  /** The caller's. */
  teams: string[]
}

export type RegistrationPlan =
  | { outcome: 'exists' }
  | { outcome: 'refused'; errorCode: number; message: string }
  /** `key` is the same for every retry. */
  | { outcome: 'free' | 'for-review' | 'imported'; edits: Edit[]; key: string }

type WithoutEdits<Plan> = Plan extends unknown ? Omit<Plan, 'edits' | 'key'> : never
export type Outcome = WithoutEdits<RegistrationPlan>

const BREAKS = new Set(['evolution/compatible', 'evolution/meaning', 'evolution/undecided'])

/** The owner of the topic that the subject is named after, or else the caller's one team. */
function likelyOwner(catalog: Catalog, name: string, teams: string[]): string | undefined {
  return channelNamedBy(catalog, name)?.owner ?? (teams.length === 1 ? teams[0] : undefined)
}

/** What a subject's schema becomes when it says something else. Its owner, tags and level stay. */
export function saying(schema: Schema, { format, text, draft, references, metadata, ruleSet }: SchemaContent): Schema {
  return {
    ...schema,
    format,
    text,
    draft,
    metadata,
    ruleSet,
    references: references.length > 0 ? references : undefined,
  }
}

function editsFor(catalog: Catalog, { submission: { name }, teams }: Registration, content: SchemaContent): Edit[] {
  const { format, text } = content
  const fresh: Schema = { kind: 'Schema', name, format, text, origin: 'registry' }
  const ownerOfFresh = (): string | undefined =>
    inDevelopment(catalog, name) ? undefined : likelyOwner(catalog, name, teams)
  const earlier = predecessorOf(catalog, name) ?? { ...fresh, owner: ownerOfFresh() }
  const { metadata = earlier.metadata, ruleSet = earlier.ruleSet } = content
  const edit = editOf(saying(earlier, { ...content, metadata, ruleSet }))
  if (catalog.get('Schema', name)) return [edit]
  // The versions of a deleted subject stay deleted when it comes back.
  const deletedVersions = catalog.historyOf(name).map(({ version }) => version)
  return [edit, ...configEdits(catalog, name, { deletedVersions })]
}

function checkNumbers(catalog: Catalog, { name, id, version }: Submission, isImport: boolean): number {
  const next = catalog.nextNumberOf(name)
  if (isImport !== (id !== undefined)) {
    const message = isImport
      ? `'${name}' is in IMPORT mode, so a new version has to state its id.`
      : `'${name}' is not in IMPORT mode, so a new version cannot choose its id.`
    throw new RegistryError('notPermitted', message)
  }
  if (version === undefined || version === next || (isImport && version > next)) return version ?? next
  throw new RegistryError('invalidSchema', `The next version of '${name}' is ${next}, not ${version}.`)
}

function plan(catalog: Catalog, registration: Registration): RegistrationPlan {
  const { submission } = registration
  const { name, id } = submission
  const isImport = modeOf(catalog, name) === 'IMPORT'
  const known = findEquivalent({ submission }, { catalog })
  // A history that is being imported may say the same thing twice.
  if (known !== undefined && (!isImport || known === (submission.version ?? known))) return { outcome: 'exists' }

  checkWritable(catalog, name)
  const version = checkNumbers(catalog, submission, isImport)
  const { content, source } = resolveSubmission(catalog, submission)
  const edits = editsFor(catalog, registration, content)
  if (isImport) {
    const { usable, findings } = inspectSchema(source)
    if (!usable) throw invalidSchema(findings)
    const [edit, ...rest] = edits as [Edit & { resource: Schema }, ...Edit[]]
    const numbered = { resource: saying(edit.resource, content), registered: [{ ...content, version, id }] }
    return { outcome: 'imported', edits: [{ ...edit, ...numbered }, ...rest], key: '' }
  }

  const scope = new ChangeScope({ catalog, edits, now: new Date() })
  const findings = judgeChange(scope)
  const blocking = findings.filter(isBlocking)
  const flaws = blocking.filter(({ rule }) => rule === 'schema/valid')
  if (flaws.length > 0) throw invalidSchema(flaws)
  const breaks = blocking.filter(({ rule }) => BREAKS.has(rule))
  if (breaks.length > 0) {
    const message = `Schema being registered is incompatible with an earlier schema for subject "${name}".`
    throw new RegistryError('incompatible', [message, ...toldInBrief(breaks)].join(' '))
  }
  if (inDevelopment(catalog, name) && blocking.length === 0 && signOffsOf(scope, findings).length === 0)
    return { outcome: 'free', edits, key: '' }
  const key = digestOf({ ...content, name, text: formOf(source, submission.normalize) })
  return { outcome: 'for-review', edits, key }
}

export function planRegistration(registration: Registration, { catalog }: { catalog: Catalog }): RegistrationPlan {
  try {
    return plan(catalog, registration)
  } catch (error) {
    if (!isRegistryError(error)) throw error
    return { outcome: 'refused', errorCode: error.errorCode, message: error.message }
  }
}

/**
 * What comes of each, and the revisions of those that are free. Each is for another subject, and refers only to
 * versions that are published, so none depends on another.
 */
export function planTogether(
  registrations: Registration[],
  { catalog }: { catalog: Catalog },
): { outcomes: Outcome[]; revisions: PlannedRevision[] } {
  const plans = registrations.map((registration) => planRegistration(registration, { catalog }))
  const edits = plans.flatMap((planned) => (planned.outcome === 'free' ? planned.edits : []))
  return {
    outcomes: plans.map((planned) => ('edits' in planned ? { outcome: planned.outcome } : planned)),
    revisions: planRevisions(catalog, edits),
  }
}
