import { log } from '../log'
import { Refusal } from '../refusal'
import type { Database } from './database'
import type { Head } from './generated/client'
import { NO_ANSWER } from './outage'

const PATIENCE_SECONDS = 5

/** Reads the head for any number of callers with one query at a time, and so knows whether the database answers. */
export class Pulse {
  private running: Promise<unknown> = Promise.resolve()
  private next?: Promise<Head>
  private silentSeconds = 0
  private hasFailed = false

  /** The embedded database has one connection, so its silence means only that it is saving something large. */
  constructor(
    private readonly database: Database,
    private readonly isEmbedded: boolean,
  ) {}

  get isDown(): boolean {
    return this.hasFailed || (!this.isEmbedded && this.silentSeconds >= PATIENCE_SECONDS)
  }

  /** Before work that would otherwise queue for a database that is not there. */
  demand(): void {
    if (this.isDown) throw new Refusal('unavailable', NO_ANSWER)
  }

  /** The query begins after the call, so it sees every write that was acknowledged before it. */
  read(): Promise<Head> {
    if (this.next) return this.next
    const next = (this.next = this.running.then(() => this.query()))
    this.running = next.catch(() => undefined)
    return next
  }

  private async query(): Promise<Head> {
    this.next = undefined
    const { db, lineage, hangUpIfFrozen } = this.database
    // Counted in ticks, so that a stall of this process is not laid at the database's door.
    const ticks = setInterval(() => {
      if (++this.silentSeconds % PATIENCE_SECONDS === 0 && !this.isEmbedded) void hangUpIfFrozen()
    }, 1000)
    try {
      const head = await lineage.head(db)
      if (this.hasFailed) log('info', 'database.recovered')
      this.hasFailed = false
      return head
    } catch (error) {
      this.hasFailed = true
      throw error
    } finally {
      clearInterval(ticks)
      this.silentSeconds = 0
    }
  }
}
