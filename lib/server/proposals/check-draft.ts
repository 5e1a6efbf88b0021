import * as z from 'zod'
import { defineUseCase } from '../use-case'
import { assessment } from '../views/engine'
import { rowNumber } from '../views/inputs'
import { draftEdits, onTopOf, rollouts } from './draft'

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
