import * as z from 'zod'
import { effectiveEdits } from '@/lib/model/edit'
import { isBlocking } from '@/lib/model/finding'
import type { Assessment } from '@/lib/review/assess'
import { type Requirement, requirementsOf } from '@/lib/review/requirements'
import { noteNewMembers } from '../accounts/teams'
import { commit } from '../catalog/commit'
import type { Proposal } from '../database/generated/client'
import type { Write } from '../ledger/transact'
import { concernedKeys, followersOf } from '../notifications/follows'
import { notify } from '../notifications/notify'
import { Refusal } from '../refusal'
import { type Call, defineUseCase } from '../use-case'
import { rowNumber } from '../views/inputs'
import { assessProposal, editsOf, reviewStateOf } from './review'
import { findOpenProposal } from './revision'

/** How a proposal stood when it was closed. The catalog moves on, so it cannot be worked out again. */
export interface Outcome {
  assessment: Assessment
  requirements: Requirement[]
}

export const publication = z.object({
  published: z.array(
    z.object({
      key: z.string(),
      removed: z.boolean(),
      version: z.int().optional(),
      receipt: z.int().describe('Its index in the ledger.'),
    }),
  ),
})

/** Checks, under the lock, that two people have declared an emergency, and returns them. */
type ConfirmEmergency = (write: Write, proposal: Proposal, owningTeams: string[]) => Promise<string[]>

export function publish(
  call: Call,
  id: number,
  seen: number | undefined,
  confirmEmergency?: ConfirmEmergency,
): Promise<z.infer<typeof publication>> {
  return commit(call, call.actor.id, async ({ catalog }) => {
    const revision = await assessProposal(call, await findOpenProposal(call.db, id, seen))
    const { assessment } = revision
    const edits = effectiveEdits(catalog, await editsOf(call.db, revision))
    const signingTeams = assessment.signOffs.flatMap(({ team }) => team ?? [])
    const changed = edits.map(({ key }) => key)
    const concerned = [catalog, catalog.apply(edits)].flatMap((state) => concernedKeys(state, changed))
    let requirements: Requirement[]
    let authors: string[]

    return {
      edits,
      async authorise(write) {
        const proposal = await findOpenProposal(write.tx, id, revision.number)
        const declarers = await confirmEmergency?.(write, proposal, signingTeams)
        const state = await reviewStateOf(write.tx, catalog, proposal, revision)
        requirements = requirementsOf({ ...state, isEmergency: declarers !== undefined })
        const unmet = requirements.filter(({ met }) => !met).map(({ label, missing }) => `${label}: ${missing}`)
        if (unmet.length > 0) {
          const unsigned = assessment.findings.filter((finding) => isBlocking(finding) && !finding.clearedBy)
          throw new Refusal('conflict', [`Proposal ${id} cannot be published yet.`, ...unmet].join('\n'), unsigned)
        }
        authors = [...new Set([...proposal.authorIds, ...state.authorIds])]
        const approvers = [...new Set([...requirements.flatMap(({ signedBy }) => signedBy), ...(declarers ?? [])])]
        const mode = declarers ? 'emergency' : approvers.length > 0 ? 'reviewed' : 'exempt'
        return { mode, authors, approvers, proposal: { id, digest: revision.digest } }
      },

      async finish(write, publicationNumber) {
        const { tx, at } = write
        const outcome = JSON.stringify({ assessment, requirements } satisfies Outcome)
        const proposal = await tx.proposal.update({
          where: { id },
          data: { state: 'published', closedAt: at, publicationNumber, outcome },
        })
        await noteNewMembers(
          write,
          catalog,
          edits.map(({ resource }) => resource).filter((resource) => resource?.kind === 'Team'),
        )
        await notify(call, write, catalog, {
          type: confirmEmergency ? 'emergency.published' : 'proposal.published',
          proposal,
          text: confirmEmergency
            ? `${call.actor.name} published "${proposal.title}" as an emergency, without the usual approvals. Its owners have to review it.`
            : `${call.actor.name} published "${proposal.title}".`,
          userIds: [...authors, ...(await followersOf(tx, concerned))],
          teams: [...signingTeams, ...assessment.consumers.flatMap(({ team }) => team ?? [])],
          reachesMembers: true,
        })
        const rows = await tx.revision.findMany({
          where: { publicationNumber },
          include: { schemaVersion: true },
          orderBy: { ledgerIndex: 'asc' },
        })
        return {
          published: rows.map(({ key, removed, schemaVersion, ledgerIndex }) => ({
            key,
            removed,
            version: schemaVersion?.version,
            receipt: ledgerIndex,
          })),
        }
      },
    }
  })
}

export const publishProposal = defineUseCase({
  summary: 'Publish a proposal, whole, once it needs nothing more',
  permission: 'propose',
  input: z.strictObject({ id: rowNumber, revision: rowNumber.optional() }),
  output: publication,
  run: ({ id, revision }, call) => publish(call, id, revision),
})
