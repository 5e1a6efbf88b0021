import * as z from 'zod'
import { resourceKey } from '@/lib/model/kinds/common'
import { transact } from '../ledger/transact'
import { Refusal } from '../refusal'
import { defineUseCase } from '../use-case'
import { assessment, findings } from '../views/engine'
import { inputFile, kind } from '../views/inputs'
import { proposalDetails } from './open-proposal'
import { prepareRevision, saveProposal } from './save-revision'

const fileChange = {
  files: z.array(inputFile),
  baseFiles: z
    .array(inputFile)
    .optional()
    .describe('The same files where the branch began. Only what differs counts, and what is gone is removed.'),
  remove: z.array(resourceKey).optional(),
}

export const checkFiles = defineUseCase({
  summary: 'Check files against the published catalog, and change nothing',
  permission: 'read',
  takesFiles: true,
  input: z.strictObject(fileChange),
  output: z.object({ counts: z.record(kind, z.int()), findings, isReadable: z.boolean(), assessment }),
  async run(input, call) {
    const { edits, ...checked } = await call.engine.run('checkFiles', input)
    return checked
  },
})

export const proposeFiles = defineUseCase({
  summary: "Open a proposal from files, or revise their branch's",
  permission: 'propose',
  takesFiles: true,
  input: proposalDetails.extend(fileChange),
  output: z.object({
    id: z.int().nullable().describe('Null where the catalog already says all of it.'),
    url: z.string().nullable(),
    findings,
  }),
  async run({ files, baseFiles, remove, ...details }, call) {
    const unknown = remove?.find((key) => !call.snapshot.catalog.byKey(key))
    if (unknown) throw new Refusal('invalid', `There is no ${unknown} to remove.`)
    const {
      edits,
      findings: found,
      isReadable,
      counts,
    } = await call.engine.run('checkFiles', { files, baseFiles, remove })
    if (!isReadable) throw new Refusal('invalid', 'Some files cannot be read, so nothing was proposed.', found)
    if (edits.length === 0 && Object.values(counts).every((count) => count === 0)) {
      throw new Refusal('invalid', 'The files hold no resource, so nothing was proposed.', found)
    }

    const prepared = await prepareRevision(call, call.snapshot, { edits })
    const id = await transact(call, call.actor.id, async (write) => {
      const { branch, repository = null } = details
      // A branch whose change is undone still has to lose its approvals.
      const isOpen = branch && (await write.tx.proposal.count({ where: { state: 'open', branch, repository } }))
      return edits.length > 0 || isOpen ? saveProposal(call, write, details, prepared) : null
    })
    return { id, url: id === null ? null : `${call.url}/proposals/${id}`, findings: found }
  },
})
