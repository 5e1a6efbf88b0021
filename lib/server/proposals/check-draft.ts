import * as z from 'zod'
import { effectiveEdits } from '@/lib/model/edit'
import type { ChangeRequest } from '@/lib/rules/scope/change-scope'
import { type Call, defineUseCase } from '../use-case'
import { assessment } from '../views/engine'
import { rowNumber } from '../views/inputs'
import { draftEdits, readEdits, rollouts } from './draft'
import { discoveredIn, editsOf } from './review'
import { findProposal, loadRevision } from './revision'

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

export const checkDraft = defineUseCase({
  summary: 'Say what the rules would find in some edits, and who would have to sign them',
  permission: 'read',
  input: z.strictObject({
    edits: draftEdits,
    rollout: rollouts,
    proposal: rowNumber.optional().describe('Check them on top of this proposal.'),
  }),
  output: assessment,
  async run({ edits, rollout, proposal }, call) {
    const request = await onTopOf(call, proposal, edits)
    return call.engine.run('assess', { ...request, rollout: rollout ?? request.rollout })
  },
})
