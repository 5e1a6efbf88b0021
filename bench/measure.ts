export interface Row {
  work: string
  figure: number
  unit: '×' | 'ms' | 'kB' | 'MB'
  /** The figure should be at most this. */
  target?: number
  /** For a share of the yardstick's rate: the figure should be at least the target. */
  isShare?: true
  /** What a ratio is a multiple of. */
  yardstick?: string
}

export function median(values: readonly number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1] ?? Number.NaN
}

/**
 * Each contestant's median milliseconds for one input. They take turns on every batch, so that a noisy moment hits all
 * alike. `inputs` is called anew for each round, so that no cache answers, and the first rounds only warm up.
 */
export function race<Input, Name extends string>(
  inputs: (round: number) => Input[],
  contestants: Record<Name, (input: Input) => unknown>,
  { rounds = 15, warmUps = 3 } = {},
): Record<Name, number> {
  const runs = Object.entries<(input: Input) => unknown>(contestants).map(([name, run]) => ({
    name,
    run,
    times: [] as number[],
  }))
  for (let round = 0; round < warmUps + rounds; round++) {
    const batch = inputs(round)
    for (const { run, times } of round % 2 === 0 ? runs : runs.toReversed()) {
      const start = performance.now()
      for (const input of batch) run(input)
      if (round >= warmUps) times.push((performance.now() - start) / batch.length)
    }
  }
  return Object.fromEntries(runs.map(({ name, times }) => [name, median(times)])) as Record<Name, number>
}

export function percentile95(times: readonly number[]): number {
  return times.toSorted((a, b) => a - b)[Math.ceil(times.length * 0.95) - 1] ?? NaN
}

export async function timed(work: () => Promise<unknown>): Promise<number> {
  const start = performance.now()
  await work()
  return performance.now() - start
}

/** The milliseconds of each of `count` runs, after three that only warm up. */
export async function sample(work: () => Promise<unknown>, count = 20): Promise<number[]> {
  const times: number[] = []
  for (let run = -3; run < count; run++) times.push(await timed(work))
  return times.slice(3)
}
