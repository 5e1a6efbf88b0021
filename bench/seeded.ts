/** Numbers from 0 up to 1, the same for the same seed. */
export function seeded(seed: number): () => number {
  let state = seed
  return () => (state = (Math.imul(state, 1_664_525) + 1_013_904_223) >>> 0) / 2 ** 32
}

/** Every generator starts from it. It is new for each run, unless BENCH_SEED repeats an earlier one. */
export const RUN_SEED = Number(process.env.BENCH_SEED ?? Date.now() % 1_000_000)

export const random = seeded(RUN_SEED)

export function pick<Item>(items: readonly Item[]): Item {
  return items[Math.floor(random() * items.length)] as Item
}
