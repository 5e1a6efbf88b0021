const MILLISECONDS = { ms: 1, s: 1000, m: 60_000, h: 3_600_000, d: 86_400_000, w: 604_800_000, y: 31_536_000_000 }

export const DURATION = /^(?:(\d+(?:\.\d+)?) ?(ms|s|m|h|d|w|y)|forever)$/

/** Reads a duration that matches `DURATION`, such as `7d`. `forever` is Infinity. */
export function toMilliseconds(duration: string): number {
  const [, amount, unit] = DURATION.exec(duration) ?? []
  return unit ? Number(amount) * MILLISECONDS[unit as keyof typeof MILLISECONDS] : Infinity
}
