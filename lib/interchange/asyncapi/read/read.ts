import type { Protocol } from '@/lib/model/broker-terms'
import type { Catalog } from '@/lib/model/catalog'
import type { CatalogInput, ReadResource } from '@/lib/model/catalog-input'
import { isSame } from '@/lib/model/digest'
import type { Finding } from '@/lib/model/finding'
import type { ResourceKey } from '@/lib/model/keys'
import type { Channel } from '@/lib/model/kinds/channel'
import { linksOf } from '@/lib/model/links'
import type { Resource } from '@/lib/model/resource'
import { allOf } from '@/lib/model/prose'
import { readBrokers } from './brokers'
import { nameChannels, readChannel } from './channels'
import { located } from './claims'
import { type ApiDocument, readDocument } from './document'
import { readEvents } from './events'
import type { Fragments } from './fragments'
import { type DocumentPair, inheritNames, pairDocuments } from './pairs'
import { References } from './references'
import { nameServices, readService } from './services'
import { brokersOf, channelsUsedBy, eventsUsedBy } from './usage'

export interface ReadDocuments {
  documents: ApiDocument[]
  /** With the earlier documents, where those were given. */
  pairs: DocumentPair[]
  /** The resources that only documents describe. */
  keys: Set<ResourceKey>
}

interface Surroundings {
  published: Catalog
  brokers: Partial<Record<Protocol, string>>
  /** What the import's other files define. */
  alongside: readonly ReadResource[]
  earlier: readonly ApiDocument[]
}

/** What a service has stopped using is removed with its document's change, unless something else still needs it. */
function stillNeeded(documents: ApiDocument[], read: ReadResource[], published: Catalog): ReadResource[] {
  const present = new Map(read.map(({ key, resource }) => [key, resource]))
  const named = new Set(read.flatMap(({ resource }) => Array.from(linksOf(resource), ({ target }) => target)))
  const dropped = new Map<ResourceKey, ApiDocument>()
  for (const document of documents) {
    const [channels, events] = [channelsUsedBy(published, document), [...eventsUsedBy(published, document)]]
    // What names another comes before it, so that keeping one keeps the other.
    const keys: ResourceKey[] = [
      ...channels.map(({ name }) => `Channel/${name}` as const),
      ...channels.flatMap(brokersOf).map((name) => `Broker/${name}` as const),
      ...events.map((name) => `Event/${name}` as const),
      ...events.map((name) => `Schema/${published.get('Event', name)?.schema}` as const),
    ]
    for (const key of keys) if (!present.has(key)) dropped.set(key, document)
  }
  return [...dropped].flatMap(([key, document]) => {
    const resource = published.byKey(key)
    const isUnread = ({ kind, name }: Resource): boolean =>
      !present.has(`${kind}/${name}`) && !dropped.has(`${kind}/${name}`)
    // Failed records outlive the consumer that set them aside.
    const isDeadLetters = resource?.kind === 'Channel' && resource.deadLettersOf !== undefined
    if (!resource || !(isDeadLetters || named.has(key) || published.dependentsOf(key).some(isUnread))) return []
    for (const { target } of linksOf(resource)) named.add(target)
    return located(resource, () => document.part.get('channels').place)
  })
}

/** Another file's resource takes from a document what it leaves unsaid, and the two may not disagree. */
function completed(own: ReadResource, described: ReadResource, findings: Finding[]): ReadResource {
  const said = new Map<string, unknown>(Object.entries(described.resource))
  const disputed = Object.entries(own.resource)
    .filter(([key, value]) => key !== 'description' && value !== undefined && !isSame(said.get(key), value))
    .map(([key]) => key)
  if (disputed.length > 0) {
    const { file, line = 1 } = own.locate('/name', 'resource')
    findings.push({
      rule: 'file/duplicate',
      severity: 'error',
      message: `${own.key} is also defined in ${file}, on line ${line}, which differs in ${allOf(disputed)}.`,
      fix: 'Make the two agree, or leave that out of one.',
      resource: own.key,
      ...described.locate(`/${disputed[0]}`, 'resource'),
    })
  }
  const locate: ReadResource['locate'] = (pointer, within) => {
    const key = within === 'resource' ? (pointer.split('/')[1] ?? '') : ''
    return (said.has(key) && !(key in own.resource) ? described : own).locate(pointer, within)
  }
  return { ...own, resource: { ...described.resource, ...own.resource } as Resource, locate }
}

/** Returns `alongside` with the documents' Services, Brokers, Channels, Events and Schemas. */
export function readAsyncApi(
  { applications: trees, open, findings: unreadable }: Fragments,
  { brokers, alongside, earlier, ...rest }: Surroundings,
): CatalogInput & ReadDocuments {
  const references = new References(open)
  const documents = trees.flatMap((tree) => readDocument(tree, references) ?? [])
  const pairs = pairDocuments(earlier, documents)
  if (trees.length === 0) return { resources: [...alongside], findings: unreadable, documents, pairs, keys: new Set() }
  const published = rest.published.apply(alongside)

  pairs.forEach(inheritNames)
  nameServices(documents, published)
  const ofServers = readBrokers(documents, published)
  const views = nameChannels(documents, published)
  const { resources: ofMessages, schemaOf } = readEvents(documents, published)
  const ofChannels = Array.from(views, ([name, all]) => readChannel(name, all, { published, views, schemaOf, brokers }))
  const channels = new Map(ofChannels.map(({ resource }) => [resource.name, resource as Channel]))
  const services = documents.filter(({ isService }) => isService).map((one) => readService(one, channels, published))
  const said = [...ofServers, ...ofMessages, ...ofChannels, ...services]

  const described = new Map([...said, ...stillNeeded(documents, said, published)].map((read) => [read.key, read]))
  const findings = [...unreadable, ...references.findings]
  const others = alongside.map((own) => {
    const twin = described.get(own.key)
    described.delete(own.key)
    return twin ? completed(own, twin, findings) : own
  })
  return { resources: [...others, ...described.values()], findings, documents, pairs, keys: new Set(described.keys()) }
}
