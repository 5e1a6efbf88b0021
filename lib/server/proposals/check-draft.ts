import { z } from 'zod'
import { effectiveEdits } from '@/lib/model/edit'
import { defineUseCase } from '../use-case'
import { assessment } from '../views/engine'
import { rowNumber } from '../views/inputs'
import { draftEdits, readEdits, rollouts } from './draft'
import { editsOf } from './review'
import { findProposal, loadRevision } from './revision'

export const checkDraft = defineUseCase({
  summary: 'Say what the rules would find in some edits, and who would have to sign them',
  permission: 'read',
  input: z.strictObject({
    edits: draftEdits,
    rollout: rollouts,
    proposal: rowNumber.optional().describe('Check them on top of this proposal.'),
  }),
  output: assessment,
  async run({ edits, rollout, proposal: id }, { db, engine, snapshot }) {
    const revision = id === undefined ? undefined : await loadRevision(db, id, (await findProposal(db, id)).revision)
    const all = [...(revision ? await editsOf(db, revision) : []), ...(await readEdits(db, edits))]
    const latest = [...new Map(all.map((edit) => [edit.key, edit])).values()]
    return engine.run('assess', {
      edits: effectiveEdits(snapshot.catalog, latest),
      rollout: rollout ?? revision?.rollout,
      now: new Date(),
    })
  },
})
