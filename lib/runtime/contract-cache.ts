import type { ChannelContract } from '@/lib/interchange/contract-terms'
import { Channel } from './carried-event'
import { ContractUnavailable, NotInContract } from './errors'

/** Keeps text across restarts. A `Map` has this form, and so do most key-value clients. */
export interface ContractStore {
  get(key: string): Promise<string | null | undefined> | string | null | undefined
  set(key: string, text: string): unknown
}

export interface ServerOptions {
  channel: string
  /** The defaults are `EVSEAL_URL` and `EVSEAL_TOKEN`. */
  url?: string
  token?: string
  store?: ContractStore
  /** How old a contract may be before the next use asks for it again, in the background. The default is a minute. */
  refreshMs?: number
  /** Told when the server or the store fails and work goes on with the cached contract. The default is a process warning. */
  onStale?(error: Error): void
}

export type ContractOptions = ServerOptions | { contract: ChannelContract }

export interface Contracts {
  /** Runs a job on the contract. If it meets something that the contract lacks, it runs once more on the newest. */
  use<Result>(job: (channel: Channel, isNewest: boolean) => Result): Promise<Result>
}

interface Answer {
  digest: string
  contract?: ChannelContract
  error?: { code: string; message: string }
}

const TIMEOUT_MS = 10_000

class ContractCache implements Contracts {
  private readonly address: string
  private readonly token: string
  private held?: { digest: string; channel: Channel }
  private askedAt = -Infinity
  private asking?: Promise<Channel>
  /** The server has said that the channel is gone, so the store's copy is no use either. */
  private isWithdrawn = false

  constructor(private readonly options: ServerOptions) {
    const { channel, url = process.env.EVSEAL_URL, token = process.env.EVSEAL_TOKEN } = options
    if (!channel || !url || !token)
      throw new TypeError('Give a channel, a url and a token (or set EVSEAL_URL and EVSEAL_TOKEN), or a contract.')
    this.address = `${url.replace(/\/+$/, '')}/api/v1/channels/${encodeURIComponent(channel)}/contract`
    this.token = token.trim()
  }

  async use<Result>(job: (channel: Channel, isNewest: boolean) => Result): Promise<Result> {
    const channel = this.held?.channel ?? (await this.first())
    if (performance.now() - this.askedAt > (this.options.refreshMs ?? 60_000) && !this.asking)
      this.refresh().catch((error: Error) => this.warn(error))
    try {
      return job(channel, false)
    } catch (error) {
      if (!(error instanceof NotInContract)) throw error
      // An answer that is already on its way may be older than what the job has met.
      await this.asking?.catch(() => undefined)
      return job(await this.refresh(), true)
    }
  }

  private async first(): Promise<Channel> {
    try {
      return await this.refresh()
    } catch (error) {
      const stored = this.isWithdrawn ? undefined : await this.stored()
      if (!stored) throw error
      this.warn(error as Error)
      return (this.held ??= stored).channel
    }
  }

  private async stored(): Promise<ContractCache['held']> {
    try {
      const { digest, contract } = JSON.parse((await this.options.store?.get(this.address)) ?? '{}') as Answer
      return contract && { digest, channel: new Channel(contract) }
    } catch (error) {
      return void this.warn(error as Error)
    }
  }

  private refresh(): Promise<Channel> {
    return (this.asking ??= this.ask().finally(() => {
      this.asking = undefined
      this.askedAt = performance.now()
    }))
  }

  private async ask(): Promise<Channel> {
    const { digest, contract, error } = await this.request()
    this.isWithdrawn = error?.code === 'not-found'
    if (this.isWithdrawn) this.held = undefined
    else if (contract) this.held = { digest, channel: new Channel(contract) }
    if (contract || this.isWithdrawn) await this.save({ digest, contract })
    if (this.held && this.held.digest === digest) return this.held.channel
    throw this.unavailable(error?.message ?? 'The server did not answer as evseal does.')
  }

  private async request(): Promise<Answer> {
    try {
      const response = await fetch(
        this.held ? `${this.address}?known=${encodeURIComponent(this.held.digest)}` : this.address,
        {
          headers: { authorization: `Bearer ${this.token}` },
          signal: AbortSignal.timeout(TIMEOUT_MS),
        },
      )
      const answer = (await response.json().catch(() => undefined)) as Answer | undefined
      return answer ?? { digest: '', error: { code: '', message: `The server answered ${response.status}.` } }
    } catch (cause) {
      throw this.unavailable('The server cannot be reached.', cause)
    }
  }

  private async save(answer: Answer): Promise<void> {
    try {
      await this.options.store?.set(this.address, JSON.stringify(answer))
    } catch (error) {
      this.warn(error as Error)
    }
  }

  private unavailable(why: string, cause?: unknown): Error {
    return new ContractUnavailable(`The contract of ${this.options.channel} could not be fetched. ${why}`, { cause })
  }

  private warn(error: Error): void {
    if (this.options.onStale) this.options.onStale(error)
    else process.emitWarning(error)
  }
}

export function contractsFor(options: ContractOptions): Contracts {
  if (!('contract' in options)) return new ContractCache(options)
  const channel = new Channel(options.contract)
  return { use: async (job) => job(channel, true) }
}
