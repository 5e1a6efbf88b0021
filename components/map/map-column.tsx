import { clsx } from 'clsx'
import { type ReactNode, useMemo } from 'react'
import { columnLayout, type Side } from './column-layout'
import { Arrowheads, emphasisAmong, FlowLine } from './flow-line'
import type { DrawingProps } from './map-view'
import { Boundary, PlaceCard } from './place-card'

/** The map on a phone: at full size, and scrolled like the rest of the page. */
export function MapColumn({ nodes, edges, ...setting }: DrawingProps): ReactNode {
  const { height, gutters, places, groups, flows } = useMemo(() => columnLayout(nodes, edges), [nodes, edges])
  const emphasisOf = emphasisAmong(edges, setting.trace)
  const gutter = (wanted: Side): ReactNode => (
    <svg aria-hidden width={gutters[wanted]} height={height} className="z-10 shrink-0">
      {flows.map(
        ({ flow, side, path }, index) =>
          side === wanted && <FlowLine key={index} flow={flow} path={path} emphasis={emphasisOf(flow)} />,
      )}
    </svg>
  )
  return (
    <div
      role="group"
      aria-label="Map"
      tabIndex={0}
      className={clsx(
        'bg-page isolate flex pt-4 pb-3 -outline-offset-2',
        setting.isEmbedded && 'max-h-[30rem] overflow-y-auto',
      )}
    >
      <Arrowheads />
      {gutter('left')}
      <div className="relative min-w-0 flex-1" style={{ height }}>
        {Array.from(groups, ([name, span]) => (
          <div key={name} className="absolute -inset-x-2" style={span}>
            <Boundary name={name} />
          </div>
        ))}
        {places.map(({ place, ...span }) => (
          <div key={place.id} className="absolute inset-x-0" style={span}>
            <PlaceCard place={place} {...setting} />
          </div>
        ))}
      </div>
      {gutter('right')}
    </div>
  )
}
