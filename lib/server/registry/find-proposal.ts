import type { Context } from '../context'
import { loadContent, type RevisionBody } from '../proposals/revision'
import type { Submission } from './submission'

/** An open proposal that would give the subject this very version, such as that of a pull request. */
export async function findProposalOf({ db, engine }: Context, submission: Submission): Promise<number | undefined> {
  const key = `Schema/${submission.name}`
  const rows = await db.$queryRaw<{ id: number; body: string }[]>`
    SELECT p.id, r.body FROM "Proposal" p JOIN "ProposalRevision" r ON r."proposalId" = p.id AND r.number = p.revision
    WHERE p.state = 'open' AND strpos(r.body, ${JSON.stringify(key)}) > 0 ORDER BY p.id`
  const digests = rows.map(
    ({ body }) => (JSON.parse(body) as RevisionBody).edits.find((edit) => edit.key === key)?.digest,
  )
  const content = await loadContent(db, digests)
  const proposed = rows.flatMap(({ id }, index) => {
    const schema = content(digests[index])
    return schema?.kind === 'Schema' ? { id, schema } : []
  })
  if (proposed.length === 0) return undefined
  return proposed[await engine.run('findProposed', { submission, schemas: proposed.map(({ schema }) => schema) })]?.id
}
