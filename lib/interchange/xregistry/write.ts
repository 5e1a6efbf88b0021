import type { Catalog } from '@/lib/model/catalog'
import type { InputFile } from '@/lib/model/catalog-input'
import type { Resource, ResourceOf } from '@/lib/model/resource'
import { byName } from '../names'
import { PathAllocator } from '../paths'
import { ManifestWriter } from './manifest-writer'
import { MANIFEST_ENDING } from './vocabulary'

/** Each imported manifest under its file name, and `catalog.xreg.json` for the resources that are in none of them. */
export function writeManifests(catalog: Catalog): InputFile[] {
  const files: InputFile[] = []
  const paths = new PathAllocator()
  const written = new Set<Resource>()
  const addFile = (file: string, text: string): void => {
    const ending = MANIFEST_ENDING.exec(file)?.[0] ?? ''
    files.push({ path: paths.allocate('', file.slice(0, file.length - ending.length), ending), text })
  }
  for (const source of catalog.all('Source').toSorted(byName)) {
    if (!source.xregistry) continue
    const { text, resources } = new ManifestWriter(catalog, source).finish()
    addFile(source.xregistry.file, text)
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
