import * as z from 'zod'
import { resourceFromYaml, resourceToYaml } from '@/lib/interchange/catalog-files/resource-yaml'
import type { Finding } from '@/lib/model/finding'
import { resourceKey } from '@/lib/model/kinds/common'
import { resource, type Resource } from '@/lib/model/resource'
import { defineUseCase } from '../use-case'
import { findings } from '../views/engine'
import { pageOf, paging, rowNumber } from '../views/inputs'
import type { Outcome } from './publish-proposal'
import { assessProposal } from './review'
import { findProposal, loadContent, loadRevision, type StoredEdit } from './revision'

const side = z.object({ resource, yaml: z.string() }).optional()

function sideOf(held: Resource | undefined): z.infer<typeof side> {
  return held && { resource: held, yaml: resourceToYaml(held) }
}

function placeInYaml(found: Finding[], after: z.infer<typeof side>): Finding[] {
  if (!after || found.every(({ within }) => within)) return found
  const { locate } = resourceFromYaml(after.yaml)
  return found.map((finding) => (finding.within ? finding : { ...finding, ...locate(finding.pointer ?? '') }))
}

/** From what an earlier revision proposed to what the current one does. */
function between(earlier: StoredEdit[], current: StoredEdit[]): StoredEdit[] {
  const was = new Map(earlier.map(({ key, digest }) => [key, digest]))
  const kept = new Set(current.map(({ key }) => key))
  return [
    ...current.map((edit) => (was.has(edit.key) ? { ...edit, base: was.get(edit.key) ?? null } : edit)),
    ...earlier
      .filter(({ key }) => !kept.has(key))
      .map(({ key, base, digest }) => ({ key, base: digest, digest: base })),
  ].filter(({ base, digest }) => base !== digest)
}

export const getProposalFiles = defineUseCase({
  summary: 'Each resource of a proposal before and after, with its findings by line',
  permission: 'read',
  input: z.strictObject({
    id: rowNumber,
    since: rowNumber.optional().describe('Compare with this revision, and not with the catalog.'),
    revision: rowNumber.optional().describe('The default is the latest.'),
    key: resourceKey.optional(),
    ...paging,
  }),
  output: z.object({
    revision: z.int(),
    total: z.int(),
    files: z.array(z.object({ key: resourceKey, before: side, after: side, findings })),
  }),
  async run({ id, since, revision: wanted, key: only, ...page }, call) {
    const { db } = call
    const proposal = await findProposal(db, id)
    const { assessment } = proposal.outcome
      ? (JSON.parse(proposal.outcome) as Outcome)
      : await assessProposal(call, proposal)
    const revision = wanted ?? proposal.revision
    const found = revision === proposal.revision ? assessment.findings : []
    const current = (await loadRevision(db, id, revision)).edits
    const all = (since === undefined ? current : between((await loadRevision(db, id, since)).edits, current)).filter(
      ({ key }) => !only || key === only,
    )
    const edits = pageOf(all, page)
    const content = await loadContent(
      db,
      edits.flatMap(({ base, digest }) => [base, digest]),
    )
    return {
      revision,
      total: all.length,
      files: edits.map(({ key, base, digest }) => {
        const after = sideOf(content(digest))
        return {
          key,
          before: sideOf(content(base)),
          after,
          findings: placeInYaml(
            found.filter((finding) => finding.resource === key),
            after,
          ),
        }
      }),
    }
  },
})
