import { randomUUID } from 'node:crypto'
import { asyncApiDocument } from '@/lib/interchange/asyncapi/write'
import { yamlText } from '@/lib/interchange/asyncapi/yaml-text'
import { writeCatalogFiles } from '@/lib/interchange/catalog-files/write'
import { PathAllocator } from '@/lib/interchange/paths'
import { writeManifests } from '@/lib/interchange/xregistry/write'
import { writeKafkaFiles } from '@/lib/live/export/kafka-files'
import type { Catalog } from '@/lib/model/catalog'
import type { InputFile } from '@/lib/model/catalog-input'
import type { ExportForm } from '@/lib/model/export-forms'
import type { Finding } from '@/lib/model/finding'
import type { JsonObject } from '@/lib/model/json'
import { keyOf, type ResourceKey, splitKey } from '@/lib/model/keys'
import { LIMITS } from '@/lib/model/limits'
import { allOf } from '@/lib/model/prose'
import type { TaskContext } from '../engine/tasks'

export interface AsyncApiFile {
  document: JsonObject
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
  return yamlText(document)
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

function fitsInManifest(catalog: Catalog): boolean {
  let room: number = LIMITS.manifestLength
  return catalog
    .all('Schema')
    .every(({ name }) => catalog.versionsOf(name).every(({ text }) => (room -= text.length) >= 0))
}

function filesOf(catalog: Catalog, form: ExportForm): Iterable<InputFile | Finding> {
  if (form === 'catalog') return writeCatalogFiles(catalog)
  if (form === 'asyncapi') return asyncApiFiles(catalog)
  return form === 'xregistry' ? writeManifests(catalog) : writeKafkaFiles(catalog, form)
}

interface Batch {
  files: InputFile[]
  findings: Finding[]
  isOver: boolean
}

const BATCH_LENGTH = 1024 * 1024
const BATCH_MILLISECONDS = 50

const underWay = new Map<string, Iterator<InputFile | Finding>>()

/** An export is of one snapshot, and is handed over in batches. Checks and publications get their turn between them. */
export const exportTasks = {
  /** Absent where it would be past the limit. */
  beginExport(form: ExportForm, { catalog }: TaskContext): string | undefined {
    if (form === 'xregistry' && !fitsInManifest(catalog)) return undefined
    const id = randomUUID()
    underWay.set(id, filesOf(catalog, form)[Symbol.iterator]())
    return id
  },

  continueExport(id: string): Batch {
    const remaining = underWay.get(id)
    if (!remaining) throw new Error('The engine was started again during an export.')
    const batch: Batch = { files: [], findings: [], isOver: false }
    const deadline = performance.now() + BATCH_MILLISECONDS
    for (let length = 0; length < BATCH_LENGTH && performance.now() < deadline;) {
      const { done, value }: IteratorResult<InputFile | Finding, undefined> = remaining.next()
      if (done) return { ...batch, isOver: true }
      if ('rule' in value) batch.findings.push(value)
      else {
        batch.files.push(value)
        length += value.text.length
      }
    }
    return batch
  },

  endExport: (id: string): void => void underWay.delete(id),
}
