import { toMilliseconds } from '@/lib/model/duration'
import { policyOf } from '@/lib/rules/policy'
import { activePeople } from '../accounts/account'
import type { Context } from '../context'
import { transact } from '../ledger/transact'
import { notify } from '../notifications/notify'
import { standingOf } from './standing'

/** Reminds those whom a proposal waits for, and later calls in the fallback team: each once for a revision. */
export async function chaseReviews(context: Context): Promise<void> {
  const { db } = context
  const { catalog } = await context.store.current()
  const { remindAfter, escalateAfter, fallbackTeam } = policyOf(catalog)
  const steps = [
    { column: 'remindedAt', after: remindAfter, type: 'proposal.reminder', says: 'still waits for a review' },
    {
      column: 'escalatedAt',
      after: fallbackTeam && escalateAfter,
      type: 'proposal.escalated',
      says: `is past its deadline, so ${fallbackTeam} may now sign it`,
    },
  ] as const

  for (const { column, after, type, says } of steps) {
    const delay = toMilliseconds(after || 'forever')
    if (delay > Date.now()) continue
    const due = { state: 'open', [column]: null, revisedAt: { lt: new Date(Date.now() - delay) } }
    for (const proposal of await db.proposal.findMany({ where: due })) {
      const { requirements, assessment } = await standingOf(context, catalog, proposal, await activePeople(db, catalog))
      const unsigned = assessment.signOffs.filter(({ id }) =>
        requirements.some((needed) => needed.id === id && !needed.met),
      )
      await transact(context, null, async (write) => {
        // Another replica may have been quicker.
        const { count } = await write.tx.proposal.updateMany({
          where: { ...due, id: proposal.id },
          data: { [column]: write.at },
        })
        if (count === 0 || unsigned.length === 0) return
        await notify(context, write, catalog, {
          type,
          proposal,
          text: `"${proposal.title}" ${says}.`,
          userIds: requirements.flatMap(({ waitingFor }) => waitingFor),
          teams: [
            ...unsigned.flatMap(({ team }) => team ?? []),
            ...(column === 'escalatedAt' && fallbackTeam ? [fallbackTeam] : []),
          ],
        })
      })
    }
  }
}
