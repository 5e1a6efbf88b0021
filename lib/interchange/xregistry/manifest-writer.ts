import type { Catalog } from '@/lib/model/catalog'
import { isJsonObject } from '@/lib/model/json'
import type { Source } from '@/lib/model/kinds/source'
import type { Resource } from '@/lib/model/resource'
import { stringifyExact } from '../exact-numbers'
import { Draft } from './draft'
import { parseExact } from './exact-json'
import { Manifest } from './manifest'
import { fillSlots } from './slots'
import { ChannelWriter } from './write-channels'
import { EventWriter } from './write-events'
import { SchemaWriter } from './write-schemas'

const SPEC_VERSION = '1.0-rc4'

/** Brings a stored manifest's structure in line with the catalog, and then fills in the values. */
export class ManifestWriter {
  readonly schemaWriter: SchemaWriter
  readonly eventWriter: EventWriter
  readonly channelWriter: ChannelWriter
  private readonly draft: Draft

  /** With no source, it starts from an empty manifest. */
  constructor(
    catalog: Catalog,
    private readonly source?: Source,
  ) {
    const { document = '', schemas = [], events = [], channels = [] } = source?.xregistry ?? {}
    const stored = parseExact(document)
    // An imported manifest keeps the form that it has.
    const isForGenerators = source !== undefined && (!source.xregistry || document.includes('"#/schemagroups/'))
    this.draft = new Draft(isJsonObject(stored) ? stored : { specversion: SPEC_VERSION }, isForGenerators)
    this.schemaWriter = new SchemaWriter(catalog, this.draft, schemas)
    this.eventWriter = new EventWriter(catalog, this.draft, events)
    this.channelWriter = new ChannelWriter(catalog, this.draft, this.eventWriter, channels)
  }

  /** The manifest takes in all that its resources name, so that it stands alone. */
  finish(): { text: string; resources: Resource[] } {
    const { draft, schemaWriter, source } = this
    const { events, homes } = this.eventWriter
    const entries = this.channelWriter.complete()
    draft.removeDoomed()
    const remaining = new Manifest(draft.document).schemas
    for (const pointer of schemaWriter.schemas.keys()) if (!remaining.has(pointer)) schemaWriter.forget(pointer)
    for (const { schema, alternateSchemas = [] } of homes.keys()) {
      schemaWriter.add(schema)
      for (const twin of alternateSchemas) schemaWriter.add(twin, schema)
    }
    for (const { schema } of entries) schemaWriter.add(schema)
    draft.dropEmptiedGroups()

    const manifest = new Manifest(draft.document)
    const { schemas } = schemaWriter
    const carriages = this.channelWriter.carriagesIn(manifest)
    const bindings = { description: source?.description, events, schemas, homes: new Set(homes.values()), carriages }
    fillSlots(manifest, bindings, new Set(source?.xregistry?.unbound), draft.hash)
    const resources = [...schemas.values(), ...homes.keys(), ...carriages.map(({ channel }) => channel)]
    return { text: stringifyExact(manifest.document), resources }
  }
}
