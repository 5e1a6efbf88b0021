import fc from 'fast-check'

/** `TEST_SEED` gives another run of every test that draws from it. */
export const SEED = Number(process.env.TEST_SEED ?? 2030)

export const pauses = (count: number, longest: number) =>
  fc.sample(fc.noBias(fc.nat(longest)), { seed: SEED, numRuns: count })
