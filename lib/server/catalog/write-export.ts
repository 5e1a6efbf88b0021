import { setImmediate } from 'node:timers/promises'
import { stringify } from 'yaml'
import { asyncApiDocument } from '@/lib/interchange/asyncapi/write'
import { writeCatalogFiles } from '@/lib/interchange/catalog-files/write'
import { PathAllocator } from '@/lib/interchange/paths'
import { writeManifests } from '@/lib/interchange/xregistry/write'
import { writeKafkaFiles } from '@/lib/live/export/kafka-files'
import type { Catalog } from '@/lib/model/catalog'
import type { InputFile } from '@/lib/model/catalog-input'
import type { ExportForm } from '@/lib/model/export-forms'
import type { Finding } from '@/lib/model/finding'
import { keyOf, type ResourceKey, splitKey } from '@/lib/model/keys'
import { LIMITS } from '@/lib/model/limits'
import { allOf } from '@/lib/model/prose'
import type { TaskContext } from '../engine/tasks'

export interface AsyncApiFile {
  document: object
  /** While there is one, the document is a preview, and is not handed out. */
  finding?: Finding
}

export function asyncApiOf(catalog: Catalog, key: ResourceKey): AsyncApiFile | undefined {
  const written = asyncApiDocument(catalog, key)
  if (!written) return undefined
  const { document, brokersWithoutSecurity: brokers, channelsWithoutBroker: channels } = written
  const fixes = [
    ...(brokers.length > 0 ? [`set authentication on the broker ${allOf(brokers)}`] : []),
    ...(channels.length > 0 ? [`name the broker of ${allOf(channels)}`] : []),
  ]
  if (fixes.length === 0) return { document }
  const message = `The AsyncAPI document of ${splitKey(key).name} would have a server with no security scheme, so it is not exported.`
  return {
    document,
    finding: {
      rule: 'security/scheme',
      severity: 'error',
      resource: key,
      message,
      fix: `To export it, ${fixes.join(', and ')}.`,
    },
  }
}

export function asyncApiText({ document }: AsyncApiFile): string {
  return stringify(document, { aliasDuplicateObjects: false, lineWidth: 0, version: '1.1' })
}

export interface Export {
  files: InputFile[]
  findings: Finding[]
}

/** Each document's file, or the finding that keeps it from being exported. */
export function* asyncApiFiles(catalog: Catalog): Generator<InputFile | Finding> {
  const paths = new PathAllocator()
  for (const resource of [...catalog.all('Service'), ...catalog.all('Channel'), ...catalog.all('Domain')]) {
    const file = asyncApiOf(catalog, keyOf(resource))
    if (!file) continue
    yield (
      file.finding ?? {
        path: paths.allocate(`${resource.kind.toLowerCase()}s/`, resource.name, '.asyncapi.yaml'),
        text: asyncApiText(file),
      }
    )
  }
}

/** An estate's documents take a minute, so checks and publications get their turn between them. */
async function writeAsyncApi({ catalog, report }: TaskContext): Promise<Export | undefined> {
  const written: Export = { files: [], findings: [] }
  let length = 0
  report({ step: 'Writing documents', done: 0, total: 1 })
  for (const file of asyncApiFiles(catalog)) {
    if ('rule' in file) written.findings.push(file)
    else if ((length += file.text.length) > LIMITS.exportLength) return undefined
    else written.files.push(file)
    await setImmediate()
  }
  return written
}

function lengthOfSchemas(catalog: Catalog): number {
  return catalog
    .all('Schema')
    .reduce((sum, { name }) => catalog.versionsOf(name).reduce((more, { text }) => more + text.length, sum), 0)
}

/** Absent where it would be past the limit. */
export async function writeExport(form: ExportForm, context: TaskContext): Promise<Export | undefined> {
  const { catalog } = context
  if (form !== 'catalog' && form !== 'xregistry' && form !== 'asyncapi')
    return { files: writeKafkaFiles(catalog, form), findings: [] }
  if (lengthOfSchemas(catalog) > LIMITS.exportLength) return undefined
  if (form === 'asyncapi') return writeAsyncApi(context)
  return { files: form === 'catalog' ? writeCatalogFiles(catalog) : writeManifests(catalog), findings: [] }
}
