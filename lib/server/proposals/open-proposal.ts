import * as z from 'zod'
import { link } from '@/lib/model/kinds/common'
import { transact } from '../ledger/transact'
import { defineUseCase } from '../use-case'
import { findings } from '../views/engine'
import { line, prose } from '../views/inputs'
import { changingEdits, draftEdits, readEdits, rollouts } from './draft'
import { prepareRevision, saveProposal } from './save-revision'

export const proposalDetails = z.strictObject({
  title: line,
  description: prose.optional(),
  branch: line.optional().describe('The open proposal for this branch is revised, if there is one.'),
  repository: line.optional(),
  link: link.max(2000).optional().describe('The pull request.'),
  authorEmails: z
    .array(line.toLowerCase())
    .max(1000)
    .optional()
    .describe("The commits' authors, who then cannot approve."),
})

export const openProposal = defineUseCase({
  summary: 'Open a proposal from resources',
  permission: 'propose',
  input: proposalDetails.extend({ edits: draftEdits.min(1), rollout: rollouts }),
  output: z.object({ id: z.int(), url: z.string(), findings }),
  async run({ edits, rollout, ...details }, call) {
    const changing = changingEdits(call.snapshot.catalog, await readEdits(call.db, edits))
    const prepared = await prepareRevision(call, call.snapshot, { edits: changing, rollout })
    const id = await transact(call, call.actor.id, (write) => saveProposal(call, write, details, prepared))
    return { id, url: `${call.url}/proposals/${id}`, findings: prepared.assessment.findings }
  },
})
