'use client'

import { clsx } from 'clsx'
import { type KeyboardEvent, type PointerEvent, type ReactNode, useState } from 'react'
import type { Output } from '@/lib/client/api-client'
import { ceilingOf, type Point, runsOf } from './chart-geometry'

export type Chart = Output<'GET /channels/:name/charts'>['charts'][number]

interface LineChartProps {
  title: string
  note: string
  chart: Chart
  from: number
  to: number
  format(value: number): string
}

const DAY = 86_400_000
const COMPACT = new Intl.NumberFormat('en', { notation: 'compact' })
const KEY_STEPS: Record<string, number> = { ArrowLeft: -1, ArrowRight: 1, Home: -Infinity, End: Infinity }

/** To assistive technology it is a slider, whose arrow keys read out one sample after another. */
export function LineChart({ title, note, chart, from, to, format }: LineChartProps): ReactNode {
  const [chosen, choose] = useState<number>()
  const { limit, stepSeconds, measure } = chart
  const runs = runsOf(chart.points, stepSeconds)
  const points = runs.flat()
  const highest = Math.max(0, ...points.map(([, value]) => value))
  const top = ceilingOf(Math.max(highest, limit ?? 0))
  const xOf = (time: number): number => Math.max(0, (100 * (time - from)) / (to - from))
  const yOf = (value: number): number => 100 - (100 * value) / top
  const lineOf = (run: Point[]): string => `M${run.map(([time, value]) => `${xOf(time)} ${yOf(value)}`).join('L')}`
  const timeText = (time: number): string =>
    new Date(time).toLocaleString('en-GB', {
      weekday: to - from >= DAY ? 'short' : undefined,
      hour: '2-digit',
      minute: '2-digit',
    })

  const index = Math.min(chosen ?? Infinity, points.length - 1)
  const shown = points[index]
  const readout = shown ? `${format(shown[1])} at ${timeText(shown[0])}` : 'Unknown'
  const follow = ({ clientX, currentTarget }: PointerEvent): void => {
    const { left, width } = currentTarget.getBoundingClientRect()
    const distances = points.map(([time]) => Math.abs(xOf(time) - (100 * (clientX - left)) / width))
    choose(distances.indexOf(Math.min(...distances)))
  }
  const step = (event: KeyboardEvent): void => {
    const by = KEY_STEPS[event.key]
    if (by === undefined) return
    event.preventDefault()
    choose(Math.max(0, Math.min(points.length - 1, index + by)))
  }

  return (
    <figure className="bg-raised min-w-0 space-y-4 rounded-lg border p-4">
      <figcaption className="flex flex-wrap items-baseline justify-between gap-x-3 text-sm">
        <span className="min-w-0 wrap-anywhere">
          <span className="font-semibold">{title}</span> <span className="text-muted">{note}</span>
        </span>
        <span className="text-muted text-xs tabular-nums">{readout}</span>
      </figcaption>
      <div className="text-muted grid grid-cols-[3rem_minmax(0,1fr)] gap-x-2 gap-y-1.5 text-xs tabular-nums">
        <div
          aria-hidden
          className={clsx(
            '-my-2 flex flex-col justify-between text-right whitespace-nowrap',
            !shown && limit === undefined && 'invisible',
          )}
        >
          {[top, top / 2, 0].map((value) => (
            <span key={value}>{measure === 'bytes' ? format(value) : COMPACT.format(value)}</span>
          ))}
        </div>
        <div
          className="relative h-32"
          {...(shown && {
            role: 'slider',
            tabIndex: 0,
            'aria-label': `${title} ${note}, at most ${format(highest)}${limit === undefined ? '' : `, with a limit of ${format(limit)}`}`,
            'aria-valuemin': 0,
            'aria-valuemax': points.length - 1,
            'aria-valuenow': index,
            'aria-valuetext': readout,
            onPointerMove: follow,
            onPointerLeave: () => choose(undefined),
            onKeyDown: step,
          })}
        >
          <svg
            aria-hidden
            viewBox="0 0 100 100"
            preserveAspectRatio="none"
            fill="none"
            className="size-full overflow-visible **:[vector-effect:non-scaling-stroke]"
          >
            <path d="M0 0H100M0 50H100M0 100H100" className="stroke-line" />
            {runs.map((run, number) => (
              <g key={number}>
                <path d={`${lineOf(run)}V100H${xOf(run[0]?.[0] ?? from)}Z`} className="fill-accent/10" />
                <path
                  d={`${lineOf(run)}h0`}
                  strokeWidth={run.length > 1 ? 2 : 4}
                  strokeLinecap="round"
                  strokeLinejoin="round"
                  className="stroke-accent"
                />
              </g>
            ))}
            {limit !== undefined && <path d={`M0 ${yOf(limit)}H100`} strokeDasharray="4 4" className="stroke-bad" />}
            {shown && chosen !== undefined && <path d={`M${xOf(shown[0])} 0V100`} className="stroke-control" />}
            {shown && (
              <path d={`${lineOf([shown])}h0`} strokeWidth="8" strokeLinecap="round" className="stroke-accent" />
            )}
          </svg>
          {limit !== undefined && (
            <span
              aria-hidden
              className="text-bad bg-raised absolute left-0 -translate-y-[calc(100%+1px)] pr-1"
              style={{ top: `${yOf(limit)}%` }}
            >
              Limit {format(limit)}
            </span>
          )}
          {!shown && (
            <p className="absolute inset-0 grid place-items-center text-sm">
              <span className="bg-raised px-2">No sample in this time</span>
            </p>
          )}
        </div>
        <div aria-hidden className="col-start-2 flex justify-between">
          <span>{timeText(from)}</span>
          <span>{timeText((from + to) / 2)}</span>
          <span>Now</span>
        </div>
      </div>
    </figure>
  )
}
