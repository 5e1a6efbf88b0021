import { LRUCache } from 'lru-cache'
import type { Catalog } from '@/lib/model/catalog'
import { keyOf } from '@/lib/model/keys'
import type { Service } from '@/lib/model/kinds/service'
import { counted } from '@/lib/model/prose'
import type { Resource } from '@/lib/model/resource'
import { tally } from '@/lib/model/tally'
import { reachOf } from '@/lib/review/reach'
import { type Flow, Flows, type Place, plainId } from './flows'
import { remembered } from './remembered'

export interface MapNode extends Place {
  /** The open domain that it is drawn inside. */
  group?: string
  isFocus: boolean
  isLit: boolean
}

export interface MapEdge extends Pick<Flow, 'kind' | 'crossesBoundary'> {
  from: string
  to: string
  /** How many flows it stands for. */
  count: number
  isLit: boolean
}

interface Drawing {
  nodes: MapNode[]
  edges: MapEdge[]
  leftOut: number
  mayOpenAll: boolean
}

interface Request {
  focus?: Resource
  opensAll?: boolean
  /** The flows of a traced field. */
  lit?: Flows
}

/** Past this many places, nobody can read a map, and laying it out takes seconds. */
const MOST_PLACES = 120
const MOST_TRACED_PLACES = 60
const NO_DOMAIN = ''

interface Estate {
  flows: Flows
  services: Map<string, number>
  channels: Map<string, number>
  /** Those that show domains, which take every flow to draw. */
  drawings: WeakMap<Flows, LRUCache<string, Drawing>>
}

function countByDomain(flows: Flows | undefined, kind?: Place['kind']): Map<string, number> {
  const places = [...(flows?.places.values() ?? [])].filter((place) => place.kind === (kind ?? place.kind))
  return new Map(tally(places.map(({ domain }) => domain ?? NO_DOMAIN)))
}

/** Every service and channel. Dead letters and sinks would double the map, and show only in a neighbourhood or trace. */
const estateOf = remembered(['Service', 'Channel', 'Broker', 'Domain'], (catalog): Estate => {
  const flows = new Flows(catalog)
  for (const service of catalog.all('Service')) flows.addService(service)
  for (const channel of catalog.all('Channel')) if (!channel.deadLettersOf) flows.place(channel)
  return {
    flows,
    services: countByDomain(flows, 'service'),
    channels: countByDomain(flows, 'channel'),
    drawings: new WeakMap(),
  }
})

function addAroundService(flows: Flows, service: Service): void {
  flows.addService(service)
  for (const { sinks = [], deadLetter } of service.consumes ?? []) {
    for (const { name } of sinks) flows.store(service, name)
    flows.write(service, deadLetter?.channel, 'dead-letters')
    if (deadLetter?.sink) flows.store(service, deadLetter.sink.name, 'dead-letters')
  }
  for (const { channel } of service.consumes ?? []) flows.addUpstream(channel, service)
  for (const { channel } of service.produces ?? []) flows.addConsumers(channel)
}

function neighbourhoodOf(catalog: Catalog, focus: Resource): Flows {
  const flows = new Flows(catalog)
  if (focus.kind === 'Service') addAroundService(flows, focus)
  else flows.addReach(reachOf(catalog, keyOf(focus)))
  if (focus.kind === 'Channel') {
    for (const service of catalog.dependentsOf(keyOf(focus), 'Service')) {
      for (const { channel, deadLetter } of service.consumes ?? []) {
        if (deadLetter?.channel !== focus.name) continue
        flows.read(service, channel)
        flows.write(service, focus.name, 'dead-letters')
      }
    }
  }
  return flows
}

/** One node for each closed domain. Beside an open one, a domain stands left of it as a source and right as a target. */
function domainNodes(catalog: Catalog, lit: Flows | undefined): (domain: string, side?: string) => MapNode {
  const { services, channels } = estateOf(catalog)
  const reached = countByDomain(lit)
  return (domain, side = '') => ({
    id: `${side}Domain/${domain}`,
    kind: 'domain',
    name: domain || 'No domain',
    page: catalog.get('Domain', domain) && `Domain/${domain}`,
    note: reached.has(domain)
      ? `${counted(reached.get(domain) ?? 0, 'place')} reached`
      : `${counted(services.get(domain) ?? 0, 'service')} · ${counted(channels.get(domain) ?? 0, 'channel')}`,
    isFocus: false,
    isLit: reached.has(domain),
  })
}

/** What each of the sources holds, once. */
function* union<Value>(sources: Map<string, Value>[]): Generator<[string, Value]> {
  for (const [position, source] of sources.entries()) {
    for (const entry of source) if (position === 0 || !sources[0]?.has(entry[0])) yield entry
  }
}

function draw(catalog: Catalog, base: Flows, { focus, opensAll, lit }: Request): Drawing {
  const mayOpenAll = catalog.all('Service').length <= MOST_PLACES && estateOf(catalog).flows.places.size <= MOST_PLACES
  const isNeighbourhood = focus !== undefined && focus.kind !== 'Domain'
  const hasDomains = catalog.all('Domain').length > 0
  const isAllOpen = !focus && (!hasDomains || (opensAll === true && mayOpenAll))
  const showsTraceAlone = !focus && !isAllOpen && lit && lit.places.size > 0 && lit.places.size <= MOST_TRACED_PLACES
  const sources = showsTraceAlone ? [lit] : lit && !isNeighbourhood ? [base, lit] : [base]
  const isOpen = ({ domain }: Place): boolean =>
    focus?.kind === 'Domain' ? domain === focus.name : Boolean(isNeighbourhood || isAllOpen || showsTraceAlone)

  const places = Array.from(union(sources.map((flows) => flows.places)), ([, place]) => place)
  const open = places.filter(isOpen)
  const nodes = new Map<string, MapNode>()
  for (const place of open.slice(0, MOST_PLACES)) {
    nodes.set(place.id, {
      ...place,
      group: isNeighbourhood ? undefined : place.domain,
      isFocus: place.id === (focus && keyOf(focus)),
      isLit: lit?.places.has(plainId(place.id)) ?? false,
    })
  }
  const domainNode = isNeighbourhood ? undefined : domainNodes(catalog, lit)
  const addDomain = (domain = NO_DOMAIN, side = ''): string => {
    const id = `${side}Domain/${domain}`
    if (domainNode && !nodes.has(id)) nodes.set(id, domainNode(domain, side))
    return id
  }
  if (!focus && !isAllOpen && !showsTraceAlone) {
    for (const name of catalog
      .all('Domain')
      .map((domain) => domain.name)
      .sort())
      addDomain(name)
    for (const { domain } of places) addDomain(domain)
  }

  const edges = new Map<string, MapEdge>()
  for (const [id, flow] of union(sources.map((flows) => flows.all))) {
    if (focus && !isOpen(flow.from) && !isOpen(flow.to)) continue
    if ([flow.from, flow.to].some((end) => isOpen(end) && !nodes.has(end.id))) continue
    const from = isOpen(flow.from) ? flow.from.id : addDomain(flow.from.domain, focus && 'From ')
    const to = isOpen(flow.to) ? flow.to.id : addDomain(flow.to.domain, focus && 'To ')
    if (from === to) continue
    const known = edges.get(`${from}\n${to}`)
    edges.set(`${from}\n${to}`, {
      from,
      to,
      kind: known?.kind ?? flow.kind,
      count: (known?.count ?? 0) + 1,
      crossesBoundary: known?.crossesBoundary || flow.crossesBoundary,
      isLit: known?.isLit || (lit?.all.has(plainId(id)) ?? false),
    })
  }
  return {
    nodes: [...nodes.values()],
    edges: [...edges.values()],
    leftOut: Math.max(open.length - MOST_PLACES, 0),
    mayOpenAll: mayOpenAll && hasDomains,
  }
}

export function drawMap(catalog: Catalog, request: Request): Drawing {
  const { focus, opensAll, lit } = request
  if (focus && focus.kind !== 'Domain') return draw(catalog, neighbourhoodOf(catalog, focus), request)
  const { flows, drawings } = estateOf(catalog)
  const known = drawings.get(lit ?? flows) ?? new LRUCache<string, Drawing>({ max: 32 })
  drawings.set(lit ?? flows, known)
  const key = `${opensAll} ${focus?.name ?? ''}`
  const drawing = known.get(key) ?? draw(catalog, flows, request)
  known.set(key, drawing)
  return drawing
}
