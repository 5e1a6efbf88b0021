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

function writeAsyncApi(catalog: Catalog): { files: InputFile[]; findings: Finding[] } {
  const files: InputFile[] = []
  const findings: Finding[] = []
  const paths = new PathAllocator()
  for (const resource of [...catalog.all('Service'), ...catalog.all('Channel'), ...catalog.all('Domain')]) {
    const file = asyncApiOf(catalog, keyOf(resource))
    if (file?.finding) findings.push(file.finding)
    else if (file)
      files.push({
        path: paths.allocate(`${resource.kind.toLowerCase()}s/`, resource.name, '.asyncapi.yaml'),
        text: asyncApiText(file),
      })
  }
  return { files, findings }
}

export function writeExport(form: ExportForm, { catalog }: TaskContext): { files: InputFile[]; findings: Finding[] } {
  if (form === 'asyncapi') return writeAsyncApi(catalog)
  if (form === 'catalog') return { files: writeCatalogFiles(catalog), findings: [] }
  return { files: form === 'xregistry' ? writeManifests(catalog) : writeKafkaFiles(catalog, form), findings: [] }
}
