import type { ReactNode } from 'react'
import { ChannelOverview } from '@/components/catalog/channel-overview'
import type { ResourceView } from '@/components/catalog/common-facts'
import { DomainOverview } from '@/components/catalog/domain-overview'
import { EventOverview, SchemaChoice } from '@/components/catalog/event-overview'
import { KafkaFiles } from '@/components/catalog/kafka-files'
import { ResourceOverview } from '@/components/catalog/resource-overview'
import type { ResourceTab } from '@/components/catalog/resource-page'
import { SchemaOverview } from '@/components/catalog/schema-overview'
import { ServiceOverview } from '@/components/catalog/service-overview'
import { SnippetsPanel } from '@/components/catalog/snippets-panel'
import { TeamOverview } from '@/components/catalog/team-overview'
import { VersionDiff } from '@/components/catalog/version-diff'
import { ChannelLive } from '@/components/live/channel-live'
import { LiveSummary } from '@/components/live/live-summary'
import { ServiceLive } from '@/components/live/service-live'
import type { MapView } from '@/components/map/map-view'
import { Neighbourhood } from '@/components/map/neighbourhood'
import { SourceOverview } from '@/components/sources/source-overview'
import type { Output } from '@/lib/client/api-client'
import { load } from '@/lib/client/page-api'
import { keyOf } from '@/lib/model/keys'
import type { Event } from '@/lib/model/kinds/event'
import { pagePath } from '@/lib/model/page-paths'

type Query = Record<string, string | undefined>

async function versionsOf(name: string, path: string, { from, to }: Query, schema?: string): Promise<ReactNode> {
  const [diff, { versions }] = await Promise.all([
    load('GET /schemas/:name/diff', { name, from, to }),
    load('GET /schemas/:name', { name }),
  ])
  return <VersionDiff path={path} schema={schema} diff={diff} revisions={versions} />
}

function eventTabs(view: ResourceView, event: Event, query: Query, mayEdit: boolean): ResourceTab[] {
  const { name } = event
  const path = pagePath(keyOf(event))
  const loadUsage = (): Promise<Output<'GET /events/:name'>> =>
    load('GET /events/:name', { name, schema: query.schema })
  const overview = async (): Promise<ReactNode> => {
    const usage = await loadUsage()
    const schema = usage.schema === undefined ? undefined : await load('GET /schemas/:name', { name: usage.schema })
    return <EventOverview view={view} event={event} usage={usage} schema={schema} mayEdit={mayEdit} />
  }
  const code = async (): Promise<ReactNode> => {
    const { channel, service, language } = query
    const side = query.side === 'produce' ? 'produce' : 'consume'
    const offered = await load('GET /events/:name/snippets', { name, side, channel, service })
    return <SnippetsPanel path={path} offered={offered} language={language} />
  }
  const versions = async (): Promise<ReactNode> => {
    const usage = await loadUsage()
    return (
      <>
        <SchemaChoice path={path} usage={usage} tab="versions" />
        {usage.schema !== undefined && (await versionsOf(usage.schema, path, query, usage.schema))}
      </>
    )
  }
  return [
    { label: 'Overview', render: overview },
    { id: 'code', label: 'Code', render: code },
    ...(event.schema === undefined ? [] : [{ id: 'versions', label: 'Versions', render: versions }]),
  ]
}

/** For what is, or is on, a connected broker. */
export function liveTabsOf({ resource, isLive }: ResourceView, { range }: Query, mayEdit: boolean): ResourceTab[] {
  const { name } = resource
  const render = async (): Promise<ReactNode> => {
    if (resource.kind === 'Service') return <ServiceLive name={name} range={range} />
    if (resource.kind === 'Channel')
      return <ChannelLive name={name} range={range} mayCheck={mayEdit && Boolean(resource.events?.length)} />
    return <LiveSummary live={await load('GET /live', { broker: name })} />
  }
  return isLive ? [{ id: 'live', label: 'Live', render }] : []
}

/** The tabs that are particular to a kind. Only the one that is shown loads anything. */
export function tabsOf(view: ResourceView, query: Query, mayEdit: boolean): ResourceTab[] {
  const { resource } = view
  const { name } = resource
  const key = keyOf(resource)
  const loadMap = (): Promise<MapView> => load('GET /map', { focus: key })
  const mapTab = { id: 'map', label: 'Map', render: async () => <Neighbourhood of={key} map={await loadMap()} /> }
  const configTab = {
    id: 'config',
    label: 'Config',
    render: async () => (
      <KafkaFiles {...await load('GET /resources/:kind/:name/kafka-files', { kind: resource.kind, name })} />
    ),
  }
  const belowMap = (overview: (map: MapView) => Promise<ReactNode>): ResourceTab[] => [
    {
      label: 'Overview',
      async render() {
        const map = await loadMap()
        return (
          <>
            {map.edges.length > 0 && <Neighbourhood of={key} map={map} />}
            {await overview(map)}
          </>
        )
      },
    },
  ]

  switch (resource.kind) {
    case 'Event':
      return [...eventTabs(view, resource, query, mayEdit), mapTab]
    case 'Schema': {
      const overview = async (): Promise<ReactNode> => (
        <SchemaOverview
          view={view}
          schema={resource}
          shown={await load('GET /schemas/:name', { name, version: query.version })}
        />
      )
      return [
        { label: 'Overview', render: overview },
        { id: 'versions', label: 'Versions', render: () => versionsOf(name, pagePath(key), query) },
        mapTab,
      ]
    }
    case 'Channel':
      return [
        ...belowMap(async () => (
          <ChannelOverview
            view={view}
            channel={resource}
            page={query.page}
            usage={await load('GET /channels/:name', { name, page: query.page })}
          />
        )),
        configTab,
      ]
    case 'Service':
      return [
        ...belowMap(async () => (
          <ServiceOverview view={view} service={resource} usage={await load('GET /services/:name', { name })} />
        )),
        configTab,
      ]
    case 'Domain':
      return belowMap(async (map) => <DomainOverview view={view} map={map} />)
    case 'Team':
      return [{ label: 'Overview', render: () => <TeamOverview team={resource} /> }]
    case 'Source':
      return [{ label: 'Overview', render: () => <SourceOverview view={view} source={resource} /> }]
    default:
      return [{ label: 'Overview', render: () => <ResourceOverview view={view} /> }]
  }
}
