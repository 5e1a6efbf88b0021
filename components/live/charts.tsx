'use client'

import { keepPreviousData } from '@tanstack/react-query'
import type { ReactNode } from 'react'
import { ChoiceLinks } from '@/components/ui/choice-links'
import { Unanswered } from '@/components/ui/unanswered'
import { useApi } from '@/lib/client/hooks'
import { numberText, sizeText } from '@/lib/live/quantities'
import { pagePath, withQuery } from '@/lib/model/page-paths'
import { type Chart, LineChart } from './line-chart'
import { POLLING } from './readings'

const RANGES = { '2h': '2 hours', '24h': '24 hours', '7d': '7 days' }
const TITLES = { lag: 'Lag', deadLettersPerMinute: 'Dead letters a minute', bytes: 'Size' }

export function Charts({
  kind,
  name,
  range: wanted,
}: {
  kind: 'Channel' | 'Service'
  name: string
  range?: string
}): ReactNode {
  const range = (Object.keys(RANGES).find((id) => id === wanted) ?? '2h') as keyof typeof RANGES
  const route = kind === 'Channel' ? 'GET /channels/:name/charts' : 'GET /services/:name/charts'
  const query = useApi(route, { name, range }, { ...POLLING, placeholderData: keepPreviousData })
  const { data } = query
  const noteOf = ({ measure, service, channel }: Chart): string =>
    ({
      bytes: `of ${channel}`,
      deadLettersPerMinute: `in ${channel}`,
      lag: kind === 'Channel' ? `of ${service}` : `on ${channel}`,
    })[measure]
  const choices = Object.entries(RANGES).map(([id, label]) => ({
    label,
    isCurrent: id === range,
    href: withQuery(pagePath(`${kind}/${name}`), { tab: 'live', range: id }),
  }))
  if (data?.charts.length === 0) return null
  return (
    <section aria-label="Charts" className="space-y-3">
      <ChoiceLinks label="Time shown" choices={choices} />
      <Unanswered query={query} label="Loading the charts" />
      <div className="grid gap-4 md:grid-cols-2">
        {data?.charts.map((chart) => (
          <LineChart
            key={JSON.stringify([chart.measure, chart.channel, chart.service, chart.group])}
            title={TITLES[chart.measure]}
            note={noteOf(chart)}
            chart={chart}
            from={Date.parse(data.from)}
            to={Date.parse(data.to)}
            format={chart.measure === 'bytes' ? sizeText : numberText}
          />
        ))}
      </div>
    </section>
  )
}
