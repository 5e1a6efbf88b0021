import * as z from 'zod'
import { withoutCredentials } from '@/lib/interchange/catalog-files/credentials'
import { hash } from '@/lib/ledger/entry'
import type { Catalog } from '@/lib/model/catalog'
import { effectiveEdits } from '@/lib/model/edit'
import { keyOf } from '@/lib/model/keys'
import { resourceKey } from '@/lib/model/kinds/common'
import { resource, type Resource } from '@/lib/model/resource'
import type { ChangeRequest } from '@/lib/rules/scope/change-scope'
import type { Queries } from '../database/database'
import { Refusal } from '../refusal'
import type { Call } from '../use-case'
import { rollout } from '../views/engine'
import { discoveredIn, editsOf } from './review'
import { findProposal, loadContent, loadRevision } from './revision'
import type { DraftEdit } from './save-revision'

const base = hash
  .nullable()
  .optional()
  .describe(
    'The digest that the author saw published, or null for none. A later publication then asks for a rebase, and is not overwritten.',
  )

export const draftEdits = z.array(
  z.union([z.strictObject({ resource, base }), z.strictObject({ remove: resourceKey, base })]),
)

export const rollouts = z
  .record(z.string(), rollout)
  .optional()
  .describe('Who deploys first, by schema name. It is filled in where left out.')

export async function readEdits(db: Queries, given: z.output<typeof draftEdits>): Promise<DraftEdit[]> {
  const edits = given.map(({ base: seen, ...edit }): DraftEdit => {
    if ('remove' in edit) return { key: edit.remove, resource: null, base: seen }
    const safe = edit.resource.kind === 'Service' ? withoutCredentials(edit.resource).service : edit.resource
    return { key: keyOf(safe), resource: safe, base: seen }
  })
  if (new Set(edits.map(({ key }) => key)).size < edits.length)
    throw new Refusal('invalid', 'A resource is edited twice.')
  const content = await loadContent(
    db,
    edits.map((edit) => edit.base),
  )
  for (const edit of edits) {
    const seen = content(edit.base)
    if (seen && keyOf(seen) !== edit.key)
      throw new Refusal('invalid', `The base of ${edit.key} is a revision of another resource.`)
  }
  return edits
}

export function changingEdits(catalog: Catalog, edits: DraftEdit[]): DraftEdit[] {
  const changing = effectiveEdits(catalog, edits)
  if (changing.length === 0) throw new Refusal('conflict', 'The catalog already says all of this.')
  return changing
}

/** The change that some edits would make, together with those of a proposal. */
export async function onTopOf(
  { db, snapshot }: Pick<Call, 'db' | 'snapshot'>,
  id: number | undefined,
  edits: z.output<typeof draftEdits>,
): Promise<Omit<ChangeRequest, 'catalog'>> {
  const revision = id === undefined ? undefined : await loadRevision(db, id, (await findProposal(db, id)).revision)
  const all = [...(revision ? await editsOf(db, revision) : []), ...(await readEdits(db, edits))]
  const latest = [...new Map(all.map((edit) => [edit.key, edit])).values()]
  const discovered = revision && (await discoveredIn(db, snapshot.catalog, revision))
  return { edits: effectiveEdits(snapshot.catalog, latest), rollout: revision?.rollout, discovered, now: new Date() }
}

/** A name that was removed stays taken, since it keeps its history. */
export function demandNewNames(catalog: Catalog, drafts: Pick<Resource, 'kind' | 'name'>[]): void {
  const taken = drafts.find((draft) => catalog.lastKnown(keyOf(draft)))
  if (taken) throw new Refusal('conflict', `The ${taken.kind.toLowerCase()} name "${taken.name}" is taken.`)
}
