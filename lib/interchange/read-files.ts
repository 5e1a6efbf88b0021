import { BOM } from '@/lib/formats/text-lines'
import type { Protocol } from '@/lib/model/broker-terms'
import { Catalog } from '@/lib/model/catalog'
import type { CatalogInput, InputFile, ReadResource } from '@/lib/model/catalog-input'
import type { Finding } from '@/lib/model/finding'
import type { ResourceKey } from '@/lib/model/keys'
import type { ApiDocument } from './asyncapi/read/document'
import { Fragments, neighboursOf } from './asyncapi/read/fragments'
import { readAsyncApi, type ReadDocuments } from './asyncapi/read/read'
import { settleLongNumbers } from './catalog-files/long-numbers'
import { GivenFiles, pathsNamedBy, ResourceReader } from './catalog-files/read'
import { type Classified, classify, readFragment } from './classify'
import { compareText } from './names'
import { hitListPathOf } from './hit-list/hit-list-file'
import { normalizePath } from './paths'
import { type DeclaredSchema, readSchemaFiles } from './schema-files/read'
import { type ManifestTotals, readManifests } from './xregistry/read'

export interface ReadOptions {
  /** What is already in the catalog. Documents, manifests and bare schema files keep what they cannot say of it. */
  published?: Catalog
  /** The team for each resource that would have none. */
  owner?: string
  /** The broker for each channel of a manifest or a document that would have none. */
  brokers?: Partial<Record<Protocol, string>>
  /** The AsyncAPI documents before they were edited, whose parts pass their names on. */
  earlier?: readonly ApiDocument[]
  onProgress?(done: number, total: number): void
}

function tidy({ path, text }: InputFile): InputFile {
  return { path: normalizePath(path), text: text.startsWith(BOM) ? text.slice(1) : text }
}

function namedPaths(file: Classified): string[] {
  return 'items' in file ? (file.items ?? []).flatMap((item) => pathsNamedBy(file.path, item)) : []
}

/** The files that a catalog file or an AsyncAPI document names, resolved against its own path. */
export function referencedPaths(file: InputFile): string[] {
  const classified = classify(tidy(file))
  return classified.type === 'asyncapi' ? neighboursOf(classified) : [...new Set(namedPaths(classified))]
}

/** The files that such a file may name in its turn. */
export function pathsReferencedByFragment(file: InputFile): string[] {
  const tree = readFragment(tidy(file))
  return 'rule' in tree ? [] : neighboursOf(tree)
}

function withoutDuplicates(resources: readonly ReadResource[], findings: Finding[]): ReadResource[] {
  const firsts = new Map<ResourceKey, ReadResource>()
  for (const read of resources) {
    const first = firsts.get(read.key)?.locate('/name', 'resource')
    if (!first) firsts.set(read.key, read)
    else {
      findings.push({
        rule: 'file/duplicate',
        severity: 'error',
        message: `${read.key} is already defined in ${first.file}, on line ${first.line ?? 1}.`,
        fix: 'Remove or rename one of the two.',
        resource: read.key,
        ...read.locate('/name', 'resource'),
      })
    }
  }
  return [...firsts.values()]
}

function withOwner(read: ReadResource, owner: string | undefined, published: Catalog): ReadResource {
  if (owner === undefined || read.resource.owner !== undefined || read.resource.kind === 'Team') return read
  return { ...read, resource: { ...read.resource, owner: published.byKey(read.key)?.owner ?? owner } }
}

/**
 * Reads catalog files, AsyncAPI documents, xRegistry manifests and schema files. What cannot be read becomes a
 * finding, and the rest still loads. The order of the files makes no difference.
 */
export function readFiles(
  given: InputFile[],
  { published = Catalog.empty, owner, brokers = {}, earlier = [], onProgress }: ReadOptions = {},
): CatalogInput & { manifests: ManifestTotals; asyncApi: ReadDocuments } {
  const files = given
    .map(tidy)
    .sort((first, second) => compareText(first.path, second.path) || compareText(first.text, second.text))
    .filter((file, index, all) => file.path !== all[index - 1]?.path || file.text !== all[index - 1]?.text)
  const byPath = new GivenFiles(files)
  const classified = files.map((file, index) => {
    onProgress?.(index, files.length)
    return classify(file)
  })
  const documents = classified.filter((file) => file.type === 'asyncapi')
  const fragments = new Fragments(documents, (path) => {
    const file = byPath.get(path)
    return file && readFragment(file)
  })
  const hitLists = classified.flatMap(({ type, path }) => (type === 'manifest' ? hitListPathOf(path) : []))
  const named = new Set([...classified.flatMap(namedPaths), ...hitLists])
  // A named file is a schema's text or settings, whatever it looks like, unless it is a catalog file in YAML.
  const unnamed = classified.filter(
    (file) =>
      !fragments.has(file.path) && (!named.has(file.path) || (file.type === 'catalog' && /\.ya?ml$/i.test(file.path))),
  )

  const findings = unnamed.flatMap((file) => (file.type === 'other' ? [file.finding] : []))
  const fromCatalogFiles: ReadResource[] = []
  const declared: DeclaredSchema[] = []
  for (const { path, items } of unnamed.filter((file) => file.type === 'catalog')) {
    for (const { item, findings: rounded } of items.map(settleLongNumbers)) {
      for (const finding of rounded) findings.push({ ...finding, file: path })
      const reader = new ResourceReader(path, item, byPath)
      const read = reader.read()
      if (read) fromCatalogFiles.push(read)
      if (reader.schema) declared.push(reader.schema)
      for (const finding of reader.findings) findings.push(finding)
    }
  }

  const schemaFiles = unnamed.filter((file) => file.type === 'schema')
  const written = [...fromCatalogFiles, ...readSchemaFiles(schemaFiles, declared, published)]
  const manifestFiles = unnamed.filter((file) => file.type === 'manifest')
  const manifests = readManifests(manifestFiles, { published, brokers, alongside: written, files: byPath })
  const alongside = withoutDuplicates([...written, ...manifests.resources], findings)
  const {
    resources,
    findings: ofDocuments,
    ...asyncApi
  } = readAsyncApi(fragments, { published, brokers, alongside, earlier })
  onProgress?.(files.length, files.length)
  return {
    resources: resources.map((read) => withOwner(read, owner, published)),
    findings: [...findings, ...manifests.findings, ...ofDocuments],
    manifests: manifests.totals,
    asyncApi,
  }
}
