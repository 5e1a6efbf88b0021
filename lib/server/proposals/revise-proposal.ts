import * as z from 'zod'
import { resourceKey } from '@/lib/model/kinds/common'
import { allOf } from '@/lib/model/prose'
import { transact } from '../ledger/transact'
import { Refusal } from '../refusal'
import { defineUseCase } from '../use-case'
import { findings } from '../views/engine'
import { rowNumber } from '../views/inputs'
import { changingEdits, draftEdits, readEdits, rollouts } from './draft'
import { editsOf } from './review'
import { findOpenProposal, loadRevision, type RevisionBody } from './revision'
import { addRevision, type DraftEdit, prepareRevision } from './save-revision'

export const reviseProposal = defineUseCase({
  summary: 'Add, replace or drop resources in a proposal. Its votes lapse, and the caller becomes an author',
  permission: 'propose',
  input: z.strictObject({
    id: rowNumber,
    revision: rowNumber.describe('The revision that the caller was editing.'),
    edits: draftEdits.default([]),
    drop: z.array(resourceKey).default([]),
    rollout: rollouts,
  }),
  output: z.object({ revision: z.int(), findings }),
  async run({ id, revision: seen, edits: given, drop, rollout }, call) {
    const { db, snapshot } = call
    const { revision: number } = await findOpenProposal(db, id)
    const [current, earlier] = [await loadRevision(db, id, number), await loadRevision(db, id, seen)]
    const edits = await readEdits(db, given)

    const digestIn = ({ edits: stored }: RevisionBody, key: string): string | null | undefined =>
      stored.find((edit) => edit.key === key)?.digest
    const contested = [...edits.map(({ key }) => key), ...drop].filter(
      (key) => digestIn(current, key) !== digestIn(earlier, key),
    )
    if (contested.length > 0) {
      throw new Refusal(
        'conflict',
        `Someone changed ${allOf(contested)} in this proposal after revision ${seen}. Nothing was saved; merge your edit with theirs.`,
      )
    }

    const bases = new Map(current.edits.map(({ key, base }) => [key, base]))
    const merged = new Map<string, DraftEdit>()
    for (const edit of [...(await editsOf(db, current)), ...edits]) {
      if (!drop.includes(edit.key))
        merged.set(edit.key, bases.has(edit.key) ? { ...edit, base: bases.get(edit.key) } : edit)
    }
    const prepared = await prepareRevision(call, snapshot, {
      edits: changingEdits(snapshot.catalog, [...merged.values()]),
      rollout: rollout ?? current.rollout,
      discovered: current.discovered,
    })
    const revision = await transact(call, call.actor.id, async (write) =>
      addRevision(call, write, await findOpenProposal(write.tx, id, number), prepared),
    )
    return { revision, findings: prepared.assessment.findings }
  },
})
