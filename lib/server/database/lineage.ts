import { Refusal } from '../refusal'
import type { Queries } from './database'
import type { Head } from './generated/client'
import { NO_ANSWER } from './outage'

type Position = Pick<Head, 'catalogVersion' | 'ledgerSize' | 'lastLeaf'>

const HEAD = `SELECT *, pg_is_in_recovery() AS "isStandby",
  (SELECT hashes[1] FROM "LedgerEntry" WHERE index = $1) AS "leafSeen" FROM "Head"`

/**
 * Reads the head, and checks that it extends the last that this process saw. After a failover to a standby that lagged
 * it does not, and memory then holds ids that the database would give to other schemas.
 */
export class Lineage {
  private seen?: Position
  private onBroken?: () => void
  readonly broken = new Promise<void>((resolve) => (this.onBroken = resolve))

  async head(queries: Queries, lock: 'FOR UPDATE' | '' = ''): Promise<Head> {
    const { seen } = this
    const [head] = await queries.$queryRawUnsafe<[Head & { isStandby: boolean; leafSeen: string | null }]>(
      `${HEAD} ${lock}`,
      (seen?.ledgerSize ?? 0) - 1,
    )
    if (seen && head.leafSeen !== seen.lastLeaf) {
      // A standby may yet catch up.
      if (!head.isStandby) this.onBroken?.()
      throw new Refusal('unavailable', NO_ANSWER)
    }
    this.saw(head)
    return head
  }

  /** Until there is a catalog, a restore may replace the ledger. */
  saw(position: Position): void {
    if (position.catalogVersion > 0 && position.ledgerSize > (this.seen?.ledgerSize ?? 0)) this.seen = position
  }
}
