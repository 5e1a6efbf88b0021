import type { Catalog } from '@/lib/model/catalog'
import type { InputFile } from '@/lib/model/catalog-input'
import type { HitList } from '@/lib/model/kinds/hit-list'
import type { Source } from '@/lib/model/kinds/source'
import type { Resource, ResourceOf } from '@/lib/model/resource'
import { byName } from '../names'
import { channelsOfEvent } from '@/lib/model/topology'
import { eventsOfSource } from '@/lib/sources/membership'
import { hitListPathOf } from '../hit-list/hit-list-file'
import { PathAllocator } from '../paths'
import { ManifestWriter } from './manifest-writer'
import { MANIFEST_ENDING } from './vocabulary'

/** The events that its hit list keeps join a source's manifest, with their channels, or are all of it. */
function writeSource(catalog: Catalog, source: Source): ReturnType<ManifestWriter['finish']> {
  const writer = new ManifestWriter(catalog, source)
  const authored = eventsOfSource(catalog, source).filter(({ xregistry }) => !xregistry)
  const channels = new Set(authored.flatMap(({ name }) => channelsOfEvent(catalog, name)))
  for (const channel of [...channels].sort(byName)) if (!channel.xregistry) writer.channelWriter.add(channel)
  for (const event of authored.sort(byName)) writer.eventWriter.add(event)
  return writer.finish()
}

/** A manifest for each source, with its hit list beside it, and `catalog.xreg.json` for the resources that are in none. */
export function writeManifests(catalog: Catalog): InputFile[] {
  const files: InputFile[] = []
  const paths = new PathAllocator()
  const written = new Set<Resource>()
  const addFile = (file: string, text: string, hitList?: HitList): void => {
    const ending = MANIFEST_ENDING.exec(file)?.[0] ?? ''
    const path = paths.allocate('', file.slice(0, file.length - ending.length), ending)
    files.push({ path, text })
    if (hitList) files.push({ path: hitListPathOf(path), text: `${JSON.stringify(hitList, null, 2)}\n` })
  }
  for (const source of catalog.all('Source').toSorted(byName)) {
    if (!source.xregistry && !source.hitList) continue
    const { text, resources } = writeSource(catalog, source)
    addFile(source.xregistry?.file ?? `${source.name}.xreg.json`, text, source.hitList)
    for (const resource of resources) written.add(resource)
  }

  const remaining = <Kind extends 'Event' | 'Channel' | 'Schema'>(kind: Kind): ResourceOf<Kind>[] =>
    catalog
      .all(kind)
      .filter((resource) => !written.has(resource))
      .sort(byName)
  const rest = new ManifestWriter(catalog)
  const events = remaining('Event')
  const twins = new Set(events.flatMap(({ alternateSchemas }) => alternateSchemas ?? []))
  for (const channel of remaining('Channel')) rest.channelWriter.add(channel)
  for (const event of events) rest.eventWriter.add(event)
  // A twin is added with its event, under the id of the event's schema.
  for (const { name } of remaining('Schema')) if (!twins.has(name)) rest.schemaWriter.add(name)
  const { text, resources } = rest.finish()
  if (resources.length > 0) addFile('catalog.xreg.json', text)
  return files
}
