import { Refusal } from './refusal'

/** Lets some work run at once and some more wait, in order. It refuses the rest. */
export class Turns {
  private running = 0
  private readonly waiting: (() => void)[] = []

  constructor(
    private readonly mostRunning: number,
    private readonly mostWaiting = Infinity,
  ) {}

  get isIdle(): boolean {
    return this.running === 0
  }

  async run<Result>(work: () => Promise<Result>): Promise<Result> {
    if (this.running < this.mostRunning) this.running++
    else if (this.waiting.length < this.mostWaiting) await new Promise<void>((resolve) => this.waiting.push(resolve))
    else throw new Refusal('busy', 'Too many such requests are under way. Try again in a moment.')
    try {
      return await work()
    } finally {
      const next = this.waiting.shift()
      if (next) next()
      else this.running--
    }
  }
}
