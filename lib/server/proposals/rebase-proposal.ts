import * as z from 'zod'
import { effectiveEdits } from '@/lib/model/edit'
import { resource } from '@/lib/model/resource'
import { mergeResource, RESOLUTIONS } from '@/lib/review/rebase'
import { transact } from '../ledger/transact'
import { Refusal } from '../refusal'
import { defineUseCase } from '../use-case'
import { conflict } from '../views/engine'
import { rowNumber } from '../views/inputs'
import { findOpenProposal, loadContent, loadRevision } from './revision'
import { addRevision, prepareRevision } from './save-revision'

export const rebaseProposal = defineUseCase({
  summary:
    'Merge what has been published since into a proposal. It answers with the conflicts until each has a resolution',
  permission: 'propose',
  input: z.strictObject({
    id: rowNumber,
    revision: rowNumber.optional(),
    resolutions: z.record(z.string(), z.enum(RESOLUTIONS)).default({}).describe("By the conflict's id."),
  }),
  output: z.object({ revision: z.int().optional(), conflicts: z.array(conflict) }),
  async run({ id, revision: seen, resolutions }, call) {
    const { db, snapshot } = call
    const { revision: number } = await findOpenProposal(db, id, seen)
    const { edits, rollout, discovered } = await loadRevision(db, id, number)
    const content = await loadContent(
      db,
      edits.flatMap(({ base, digest }) => [base, digest]),
    )
    const chosen = new Map(Object.entries(resolutions))
    const merges = edits.map(({ key, base, digest }) => {
      const sides = { base: content(base), proposed: content(digest), published: snapshot.catalog.byKey(key) }
      return { key, ...mergeResource(key, sides, chosen) }
    })
    const conflicts = merges.flatMap((merge) => merge.conflicts)
    if (conflicts.some((open) => !chosen.has(open.id))) return { conflicts }

    const merged = merges.map(({ key, merged: value }) => {
      const parsed = resource.optional().safeParse(value)
      if (!parsed.success)
        throw new Refusal(
          'conflict',
          `The two changes to ${key} do not make a valid resource together. Edit it in the proposal.`,
        )
      return { key, resource: parsed.data ?? null }
    })
    const prepared = await prepareRevision(call, snapshot, {
      edits: effectiveEdits(snapshot.catalog, merged),
      rollout,
      discovered,
    })
    const revision = await transact(call, call.actor.id, async (write) =>
      addRevision(call, write, await findOpenProposal(write.tx, id, number), prepared, conflicts.length === 0),
    )
    return { revision, conflicts: [] }
  },
})
