import { log } from '../log'
import type { Queries } from './database'

export interface HeadPosition {
  catalogVersion: number
  ledgerSize: number
}

const PATIENCE_MILLISECONDS = 5000

/** Reads the head for any number of callers with one query at a time, and so knows whether the database answers. */
export class Pulse {
  private running: Promise<unknown> = Promise.resolve()
  private next?: Promise<HeadPosition>
  private askedAt = Infinity
  private hasFailed = false

  /** The embedded database has one connection, so its silence means only that it is saving something large. */
  constructor(
    private readonly db: Queries,
    private readonly isEmbedded: boolean,
  ) {}

  get isDown(): boolean {
    return this.hasFailed || (!this.isEmbedded && Date.now() - this.askedAt > PATIENCE_MILLISECONDS)
  }

  /** The query begins after the call, so it sees every write that was acknowledged before it. */
  read(): Promise<HeadPosition> {
    if (this.next) return this.next
    const next = (this.next = this.running.then(() => this.query()))
    this.running = next.catch(() => undefined)
    return next
  }

  private async query(): Promise<HeadPosition> {
    this.next = undefined
    this.askedAt = Date.now()
    try {
      const head = await this.db.head.findFirstOrThrow({ select: { catalogVersion: true, ledgerSize: true } })
      if (this.hasFailed) log('info', 'database.recovered')
      this.hasFailed = false
      return head
    } catch (error) {
      this.hasFailed = true
      throw error
    } finally {
      this.askedAt = Infinity
    }
  }
}
