import { RateLimiterMemory, type RateLimiterRes } from 'rate-limiter-flexible'
import { LIMITS } from '@/lib/model/limits'
import { Refusal } from '../refusal'

export class TooOften extends Refusal {
  constructor(
    message: string,
    readonly retrySeconds: number,
  ) {
    super('busy', message)
  }
}

/** Counts each caller's requests over a few seconds, so that a burst passes. */
export class Rate {
  private readonly limiter

  constructor(
    private readonly mostASecond: number,
    private readonly what: string,
  ) {
    this.limiter = new RateLimiterMemory({ points: mostASecond * LIMITS.rateSeconds, duration: LIMITS.rateSeconds })
  }

  async count(callerId: string): Promise<void> {
    await this.limiter.consume(callerId).catch(({ msBeforeNext }: RateLimiterRes) => {
      const seconds = Math.max(1, Math.ceil(msBeforeNext / 1000))
      throw new TooOften(
        `That is more than ${this.mostASecond} ${this.what} a second. Try again in ${seconds} s.`,
        seconds,
      )
    })
  }
}
