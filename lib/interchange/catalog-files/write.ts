import { BOM } from '@/lib/formats/text-lines'
import type { Catalog } from '@/lib/model/catalog'
import type { InputFile } from '@/lib/model/catalog-input'
import { type Kind, KINDS } from '@/lib/model/keys'
import type { Schema } from '@/lib/model/kinds/schema'
import { LIMITS } from '@/lib/model/limits'
import type { FormatName } from '@/lib/model/schema-terms'
import { checkText } from '../classify'
import { byName } from '../names'
import { PathAllocator } from '../paths'
import type { SchemaInFile } from './file-kinds'
import { toYaml } from './resource-yaml'

const FOLDERS: Record<Kind, string> = {
  Team: 'teams/',
  Domain: 'domains/',
  Broker: 'brokers/',
  Schema: 'schemas/',
  Event: 'events/',
  Channel: 'channels/',
  Service: 'services/',
  Source: 'sources/',
  MigrationPlan: 'migration-plans/',
  Waiver: 'waivers/',
  Policy: 'policies/',
  RegistryConfig: 'registry-configs/',
}

const SCHEMA_ENDINGS: Record<FormatName, string> = {
  avro: '.avsc',
  'json-schema': '.schema.json',
  'json-structure': '.struct.json',
  protobuf: '.proto',
}

/** A file for each resource, in a folder for each kind. A schema's text stands beside it, byte for byte. */
export function* writeCatalogFiles(catalog: Catalog): Generator<InputFile> {
  const texts: InputFile[] = []
  const paths = new PathAllocator()

  const writeText = (
    folder: string,
    name: string,
    { format, text }: Pick<Schema, 'format' | 'text'>,
  ): { file: string } | { text: string } => {
    // Such a text would not be read back from a file of its own.
    if (checkText({ path: name, text }, LIMITS.schemaLength) || text.startsWith(BOM)) return { text }
    const path = paths.allocate(FOLDERS.Schema + folder, name, SCHEMA_ENDINGS[format])
    texts.push({ path, text })
    return { file: path.slice(FOLDERS.Schema.length) }
  }

  const inFile = ({ text, ...schema }: Schema): SchemaInFile => {
    const versions = catalog.versionsOf(schema.name)
    // The current text takes the next number, so after a gap it has to stand in the history too, under its own.
    const followsOn = versions.at(-1)?.version === (versions.at(-2)?.version ?? 0) + 1
    const history = (followsOn ? versions.slice(0, -1) : versions).map(
      ({ version, format, draft, metadata, ruleSet, supersededAt, text, references }) => ({
        metadata,
        ruleSet,
        version,
        format,
        draft,
        supersededAt,
        ...writeText('history/', `${schema.name}.v${version}`, { format, text }),
        references: references.length > 0 ? references : undefined,
      }),
    )
    const content = writeText('', schema.name, { ...schema, text })
    return { ...schema, ...content, history: history.length > 0 ? history : undefined }
  }

  for (const kind of KINDS) {
    for (const resource of catalog.all(kind).toSorted(byName)) {
      const text = toYaml(resource.kind === 'Schema' ? inFile(resource) : resource)
      yield* texts.splice(0)
      yield { path: paths.allocate(FOLDERS[kind], resource.name, '.yaml'), text }
    }
  }
}
