import { type Threshold, turned } from '@/lib/live/thresholds'
import type { Catalog } from '@/lib/model/catalog'
import { digestOf } from '@/lib/model/digest'
import { pagePath } from '@/lib/model/page-paths'
import type { Context } from '../context'
import { transact } from '../ledger/transact'
import { notify } from '../notifications/notify'

/**
 * A row stands for a crossed threshold. Whoever adds or removes it notifies in the same transaction, so each turn is
 * told once, across restarts and replicas. With `areAll`, a row whose threshold has left the contract goes quietly.
 */
export async function settleAlerts(
  context: Context,
  catalog: Catalog,
  broker: string,
  thresholds: Threshold[],
  areAll: boolean,
): Promise<void> {
  const { db } = context
  const standing = await db.liveAlert.findMany({ where: { broker }, select: { key: true } })
  const crossed = new Set(standing.map(({ key }) => key))
  for (const { key, kind, resource, team, isCrossed, text } of turned(thresholds, crossed)) {
    await transact(context, null, async (write) => {
      const { tx, at } = write
      if (!(await tx.brokerConnection.count({ where: { broker } }))) return
      const id = digestOf([broker, key])
      const { count } = isCrossed
        ? await tx.liveAlert.createMany({
            data: { id, broker, key, resource, text: text(), since: at },
            skipDuplicates: true,
          })
        : await tx.liveAlert.deleteMany({ where: { id } })
      if (count === 0) return
      await notify(context, write, catalog, {
        type: `alert.${kind}.${isCrossed ? 'crossed' : 'recovered'}`,
        path: `${pagePath(resource)}?tab=live`,
        text: text(),
        userIds: [],
        teams: team ? [team] : [],
        reachesMembers: true,
      })
    })
  }
  for (const { key } of thresholds) crossed.delete(key)
  if (areAll && crossed.size > 0) await db.liveAlert.deleteMany({ where: { broker, key: { in: [...crossed] } } })
}
