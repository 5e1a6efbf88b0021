import type { ReactNode } from 'react'

const [WIDTH, HEIGHT] = [240, 72]

export function BurnDown({ samples }: { samples: { day: string; count: number }[] }): ReactNode {
  const [first, last] = [samples[0], samples.at(-1)]
  if (!first || !last) return null
  const span = Date.parse(last.day) - Date.parse(first.day)
  if (span === 0) return <p className="text-muted">{last.count} today. A chart begins tomorrow.</p>
  const highest = Math.max(1, ...samples.map(({ count }) => count))
  const heightOf = (count: number): number => HEIGHT - 1 - ((HEIGHT - 4) * count) / highest
  // Each count holds until the next was measured.
  const steps = samples
    .slice(1)
    .map(({ day, count }) => `H${(WIDTH * (Date.parse(day) - Date.parse(first.day))) / span}V${heightOf(count)}`)
  const line = `M0 ${heightOf(first.count)}${steps.join('')}H${WIDTH}`

  return (
    <figure className="space-y-1.5">
      <svg viewBox={`0 0 ${WIDTH} ${HEIGHT}`} preserveAspectRatio="none" aria-hidden className="h-18 w-full">
        <path d={`${line}V${HEIGHT}H0Z`} className="fill-accent-soft" />
        <path d={line} fill="none" strokeWidth="2" vectorEffect="non-scaling-stroke" className="stroke-accent" />
      </svg>
      <figcaption className="text-muted text-xs">
        From {first.count} on {first.day} to {last.count} today.
      </figcaption>
    </figure>
  )
}
