export type Point = [time: number, value: number]

/** The next round figure at or above a value, so that the top of a chart and its half both read easily. */
export function ceilingOf(highest: number): number {
  if (highest <= 2) return 2
  const magnitude = 10 ** Math.floor(Math.log10(highest))
  return magnitude * ([1, 2, 4, 6, 8].find((factor) => factor * magnitude >= highest) ?? 10)
}

/** A line never crosses a time that is unknown: a null, or samples that are missing. */
export function runsOf(points: [at: string, value: number | null][], stepSeconds: number): Point[][] {
  const runs: Point[][] = []
  let previous = -Infinity
  for (const [at, value] of points) {
    const time = Date.parse(at)
    if (value !== null && time - previous > 2500 * stepSeconds) runs.push([])
    if (value !== null) runs.at(-1)?.push([time, value])
    previous = value === null ? -Infinity : time
  }
  return runs
}
