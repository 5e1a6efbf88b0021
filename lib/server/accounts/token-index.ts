import type { Catalog } from '@/lib/model/catalog'
import type { Queries } from '../database/database'
import type { User } from '../database/generated/client'
import { type Account, accountOf } from './account'
import { hashToken } from './secrets'

interface Grant {
  user: User
  expiresAt: number
  /** The account, and the teams that it was worked out from. */
  known?: { teams: unknown; account: Account }
}

/**
 * The tokens that work, in memory, so that the registry answers without the database. A change of rights made here is in
 * it before it is acknowledged, and one made on another replica as soon as the head is next read.
 */
export class TokenIndex {
  private byHash = new Map<string, Grant>()
  private byToken = new Map<string, Grant>()
  private refreshed: Promise<unknown> = Promise.resolve()
  private ledgerSize?: number

  constructor(private readonly db: Queries) {}

  knows(token: string): boolean {
    return this.byToken.has(token) || this.byHash.has(hashToken(token))
  }

  accountOf(token: string, catalog: Catalog): Account | undefined {
    let grant = this.byToken.get(token)
    if (!grant && (grant = this.byHash.get(hashToken(token)))) this.byToken.set(token, grant)
    if (!grant || grant.expiresAt <= Date.now()) return undefined
    const teams = catalog.all('Team')
    if (grant.known?.teams !== teams) grant.known = { teams, account: accountOf(grant.user, catalog) }
    return grant.known.account
  }

  /** Every change of rights is a ledger entry, so there is nothing to read while the ledger stays as it is. */
  async follow(ledgerSize: number): Promise<void> {
    if (ledgerSize === this.ledgerSize) return
    await this.refresh()
    this.ledgerSize = ledgerSize
  }

  /** One after another, so that an older answer never replaces a newer one. */
  refresh(): Promise<void> {
    const loaded = this.refreshed.then(() => this.load())
    this.refreshed = loaded.catch(() => undefined)
    return loaded
  }

  private async load(): Promise<void> {
    const where = { revokedAt: null, expiresAt: { gt: new Date() }, user: { disabled: false } }
    const tokens = await this.db.apiToken.findMany({ where, include: { user: true } })
    this.byHash = new Map(tokens.map(({ hash, user, expiresAt }) => [hash, { user, expiresAt: expiresAt.getTime() }]))
    this.byToken = new Map()
  }
}
