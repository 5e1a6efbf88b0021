import { clsx } from 'clsx'
import type { ReactNode } from 'react'
import { Badge } from '@/components/ui/badge'
import { Callout } from '@/components/ui/callout'
import { Time } from '@/components/ui/time'
import type { Output } from '@/lib/client/api-client'
import { numberText } from '@/lib/live/quantities'

export type Topic = NonNullable<Output<'GET /channels/:name/live'>['live']>
export type Reading = Topic['bytes']
export type BrokerStatus = Topic['broker']

/** What is shown here comes from the last round, so asking often costs the broker nothing. */
export const POLLING = { refetchInterval: 10_000 }

export function UnknownSince({ since }: { since?: string }): ReactNode {
  return (
    <>
      Unknown
      {since && (
        <>
          {' '}
          since <Time at={since} />
        </>
      )}
    </>
  )
}

interface FigureProps {
  reading: Reading
  limit?: number
  format?(value: number): string
  /** A broker's own status already gives its reason. */
  saysWhy: boolean
  className?: string
}

export function Figure({ reading, limit, format = numberText, saysWhy, className }: FigureProps): ReactNode {
  const { value, unknown } = reading
  if (value === undefined)
    return (
      <span className="text-muted block text-sm">
        <UnknownSince since={unknown?.since} />
        {saysWhy && <span className="block text-xs">{unknown?.reason}</span>}
      </span>
    )
  return (
    <span className="flex flex-wrap items-center gap-x-2">
      <span className={clsx('font-semibold whitespace-nowrap tabular-nums', className)}>{format(value)}</span>
      {limit !== undefined &&
        (value > limit ? (
          <Badge tone="bad">Above {format(limit)}</Badge>
        ) : (
          <span className="text-muted text-xs whitespace-nowrap">limit {format(limit)}</span>
        ))}
    </span>
  )
}

export function BrokerNote({
  broker: { name, sampledAt, unknown, partlyUnknown },
}: {
  broker: BrokerStatus
}): ReactNode {
  if (unknown)
    return (
      <Callout tone="warn">
        <span className="font-medium">
          {name}: <UnknownSince since={unknown.since} />.
        </span>{' '}
        {unknown.reason}
      </Callout>
    )
  return (
    <p className="text-muted flex items-center gap-2 text-sm">
      <span className={clsx('size-2 shrink-0 rounded-full', partlyUnknown ? 'bg-warn' : 'bg-good')} />
      <span>
        Sampled {partlyUnknown && 'in part'} from {name} {sampledAt && <Time at={sampledAt} />}
      </span>
    </p>
  )
}
