import { LRUCache } from 'lru-cache'
import type { Catalog } from '@/lib/model/catalog'
import type { Resource } from '@/lib/model/resource'
import { tally } from '@/lib/model/tally'
import { schemasOfEvent } from '@/lib/model/topology'
import { reachOf } from '@/lib/review/reach'
import { touches } from '@/lib/rules/scope/impact'
import { type ListedField, payloadOf } from '../search/listing'
import { squashed } from '../search/spelling'
import { Flows, type Place, PLACE_KINDS } from './flows'
import { remembered } from './remembered'

type Counts = [value: string, count: number][]

interface Trace {
  flows: Flows
  places: (Place & { how: string })[]
  kinds: Counts
}

const MOST_CHOICES = 300

type Choices = Record<'tags' | 'fields', Counts>

/** For each of the schemas that has any, its tagged fields. */
function taggedIn(catalog: Catalog, names: string[]): ListedField[][] {
  return names
    .map((name) => payloadOf(catalog, name))
    .filter((payload) => payload.tags.length > 0)
    .map(({ fields }) => fields.filter(({ tags }) => tags.length > 0))
}

function choicesAmong(schemas: ListedField[][]): Choices {
  return {
    tags: tally(schemas.flatMap((fields) => [...new Set(fields.flatMap(({ tags }) => tags))])),
    fields: tally(schemas.flatMap((fields) => [...new Set(fields.map(({ path }) => path))])).slice(0, MOST_CHOICES),
  }
}

const taggedInEstate = remembered(['Schema'], (catalog) =>
  taggedIn(
    catalog,
    catalog.all('Schema').map(({ name }) => name),
  ),
)
const choicesInEstate = remembered(['Schema'], (catalog) => choicesAmong(taggedInEstate(catalog)))

/** Absent where the focus leaves every schema in question. */
function taggedInFocus(catalog: Catalog, focus: Resource | undefined): ListedField[][] | undefined {
  if (focus?.kind === 'Event') return taggedIn(catalog, schemasOfEvent(focus))
  return focus?.kind === 'Schema' ? taggedIn(catalog, [focus.name]) : undefined
}

export function traceChoices(catalog: Catalog, focus?: Resource): Choices {
  const own = taggedInFocus(catalog, focus)
  return own ? choicesAmong(own) : choicesInEstate(catalog)
}

function follow(catalog: Catalog, trace: string, schemas: ListedField[][]): Trace {
  const value = squashed(trace.slice(trace.indexOf(':') + 1))
  const isMeant = ({ tags, path }: ListedField): boolean =>
    (trace.startsWith('tag:') ? tags : [path]).some((written) => squashed(written) === value)
  const flows = new Flows(catalog)
  const roles = new Map<string, Set<string>>()
  const note = (service: string, role: string): unknown =>
    roles.set(service, (roles.get(service) ?? new Set<string>()).add(role))

  for (const fields of schemas) {
    const meant = fields.filter(isMeant)
    if (!meant[0]) continue
    const paths = meant.map(({ path }) => path)
    const reach = reachOf(catalog, `Schema/${meant[0].schema}`, paths)
    flows.addReach(reach)
    for (const { service } of reach.producers) note(service.name, 'produces it')
    for (const { service, consumption } of reach.consumers) {
      const reads = paths.some((path) => touches(consumption.fields, path))
      note(service.name, reads ? 'reads it' : 'receives it unread')
    }
  }

  const howOf = ({ kind, name, page }: Place): string => {
    if (kind === 'service') return [...(roles.get(name) ?? [])].sort().join(', ')
    if (kind === 'sink') return 'stores it'
    const retention = page && catalog.get('Channel', name)?.retention
    const verb = kind === 'channel' ? 'carries it' : 'holds it in failed records'
    return retention ? `${verb}, kept ${retention}` : verb
  }
  const places = PLACE_KINDS.flatMap((kind) => [...flows.places.values()].filter((place) => place.kind === kind))
  return {
    flows,
    places: places.map((place) => ({ ...place, how: howOf(place) })),
    kinds: tally(places.map(({ kind }) => kind)),
  }
}

const tracesOfEstate = remembered(
  ['Schema', 'Event', 'Channel', 'Service', 'Broker'],
  (catalog) =>
    new LRUCache<string, Trace>({ max: 8, memoMethod: (wanted) => follow(catalog, wanted, taggedInEstate(catalog)) }),
)

/** Where the fields go that `tag:TAG` or `field:PATH` means: those of the Event or Schema in focus, or else all. */
export function traceOf(catalog: Catalog, trace: string, focus?: Resource): Trace {
  const own = taggedInFocus(catalog, focus)
  return own ? follow(catalog, trace, own) : tracesOfEstate(catalog).memo(trace)
}
