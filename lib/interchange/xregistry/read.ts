import type { Protocol } from '@/lib/model/broker-terms'
import type { Catalog } from '@/lib/model/catalog'
import type { CatalogInput, InputFile, ReadResource } from '@/lib/model/catalog-input'
import type { Finding } from '@/lib/model/finding'
import { withoutUndefined } from '@/lib/model/json'
import { keyOf, type ResourceKey } from '@/lib/model/keys'
import type { Source } from '@/lib/model/kinds/source'
import type { ManifestOrigin } from '@/lib/model/kinds/xregistry-origin'
import type { Resource } from '@/lib/model/resource'
import type { ManifestFile } from '../classify'
import { firstFreeName } from '../names'
import { stringifyExact } from '../exact-numbers'
import { hitListPathOf, withHitList } from '../hit-list/hit-list-file'
import { baseName } from '../paths'
import { asText } from './exact-json'
import { Manifest } from './manifest'
import { Namer, sourceOf } from './namer'
import { placeOfChannel, placeOfEvent, placeOfSchema } from './places'
import { readChannels } from './read-channels'
import { readEvents } from './read-events'
import { emptySchema, readSchemas } from './read-schemas'
import { emptySlots } from './slots'
import { MANIFEST_ENDING } from './vocabulary'

export type ManifestTotals = Record<
  'manifests' | 'endpoints' | 'messageGroups' | 'messages' | 'eventTypes' | 'schemas',
  number
>

interface Surroundings {
  published: Catalog
  brokers: Partial<Record<Protocol, string>>
  /** What the import's other files define. */
  alongside: readonly ReadResource[]
  files: { get(path: string): InputFile | undefined }
}

/** An import removes nothing, so what a manifest no longer has stays in the catalog. */
function leftBehind(namer: Namer, resources: readonly ReadResource[], file: string): Finding[] {
  const { events = [], channels = [], schemas = [] } = namer.published.get('Source', namer.source)?.xregistry ?? {}
  const present = new Set(resources.map(({ key }) => key))
  return [
    ...events.map(({ name }) => keyOf({ kind: 'Event', name })),
    ...channels.map(({ name }) => keyOf({ kind: 'Channel', name })),
    ...schemas.map(({ name }) => keyOf({ kind: 'Schema', name })),
  ]
    .filter((key) => !present.has(key) && namer.published.byKey(key))
    .map((resource) => ({
      rule: 'xregistry/left-behind',
      severity: 'warning',
      message: `${resource} is no longer in this manifest, and stays in the catalog.`,
      fix: 'Retire it in a proposal.',
      resource,
      file,
    }))
}

function readManifest(
  file: ManifestFile,
  manifest: Manifest,
  namer: Namer,
  { brokers, files }: Surroundings,
): CatalogInput {
  const schemas = readSchemas(manifest, namer)
  const events = readEvents(manifest, schemas, namer)
  const known = {
    events: new Map(events.flatMap(({ resource, messages }) => messages.map(({ pointer }) => [pointer, resource]))),
    schemas: new Map(Array.from(schemas, ([pointer, { resource }]) => [pointer, resource])),
  }
  const channels = readChannels(manifest, known, namer, brokers)
  const description = asText(manifest.document.description)

  const homes = new Set(events.map(({ messages: [home] }) => home.pointer))
  const unbound = emptySlots(manifest, {
    ...known,
    description,
    homes,
    carriages: channels.flatMap(({ carriages }) => carriages),
  })
  for (const schema of schemas.values()) emptySchema(schema)
  const xregistry: ManifestOrigin = {
    file: baseName(file.path),
    events: events.map(({ resource: { name }, messages }) => ({ name, at: messages.map(({ pointer }) => pointer) })),
    channels: channels.map(({ resource: { name }, carriages }) => ({
      name,
      at: carriages.map(({ endpoint }) => endpoint.pointer),
    })),
    schemas: [...manifest.schemas.keys()].flatMap((pointer) => schemas.get(pointer)?.binding ?? []),
    ...(unbound.length > 0 && { unbound }),
    document: stringifyExact(manifest.document),
  }
  const name = namer.source
  const source: Source = withoutUndefined({
    ...namer.published.get('Source', name),
    kind: 'Source',
    name,
    description,
    xregistry,
  })

  const read = (resource: Resource, placeOf: (pointer: string, isInText: boolean) => string): ReadResource => ({
    key: keyOf(resource),
    resource,
    locate(inResource, within) {
      const pointer = placeOf(inResource, within === 'schema-text')
      return { file: file.path, pointer, ...file.locate(pointer) }
    },
  })
  const ofHitList: Finding[] = []
  const resources = [
    withHitList(
      read(source, (pointer) => pointer),
      files.get(hitListPathOf(file.path)),
      ofHitList,
    ),
    ...Array.from(schemas.values(), (schema) => ({
      ...read(schema.resource, (pointer, isInText) => placeOfSchema(schema, pointer, isInText)),
      ...(schema.history.length > 0 && { history: schema.history }),
    })),
    ...events.map((event) => read(event.resource, (pointer) => placeOfEvent(event, pointer))),
    ...channels.map((channel) => read(channel.resource, (pointer) => placeOfChannel(channel, pointer))),
  ]
  const flaws = manifest.flaws.map(({ rule, message, pointer }): Finding => {
    return {
      rule,
      severity: 'warning',
      message,
      resource: keyOf(source),
      about: pointer,
      file: file.path,
      ...file.locate(pointer),
    }
  })
  return { resources, findings: [...flaws, ...ofHitList, ...leftBehind(namer, resources, file.path)] }
}

/** Each manifest becomes a Source, named after its file, with its events, channels and schemas. */
export function readManifests(
  files: readonly ManifestFile[],
  surroundings: Surroundings,
): CatalogInput & { totals: ManifestTotals } {
  const sources = new Set<string>()
  const named = files.map((file) => {
    const candidates = [baseName(file.path), file.path].map((path) => path.replace(MANIFEST_ENDING, ''))
    const name = firstFreeName(candidates, (candidate) => !sources.has(candidate))
    sources.add(name)
    return { file, name, manifest: new Manifest(file.document) }
  })
  // A manifest's own resources in catalog files are duplicates of it, and no reason to qualify a name.
  const others = surroundings.alongside.filter(({ resource }) => !sources.has(sourceOf(resource) ?? ''))
  const taken = new Set<ResourceKey>(others.map(({ key }) => key))
  const inputs = named.map(({ file, name, manifest }) =>
    readManifest(file, manifest, new Namer(name, surroundings.published, taken), surroundings),
  )

  const resources = inputs.flatMap((input) => input.resources)
  const types = resources.flatMap(({ resource }) => (resource.kind === 'Event' ? (resource.type ?? resource.name) : []))
  const total = (part: 'endpoints' | 'groups' | 'messages' | 'schemas'): number =>
    named.reduce((sum, { manifest }) => sum + manifest[part].size, 0)
  return {
    resources,
    findings: inputs.flatMap(({ findings }) => findings),
    totals: {
      manifests: files.length,
      endpoints: total('endpoints'),
      messageGroups: total('groups'),
      messages: total('messages'),
      eventTypes: new Set(types).size,
      schemas: total('schemas'),
    },
  }
}
