import type { Catalog } from '@/lib/model/catalog'
import type { CatalogInput, InputFile, ReadResource } from '@/lib/model/catalog-input'
import { isSame } from '@/lib/model/digest'
import { type Edit, effectiveEdits } from '@/lib/model/edit'
import { isBlocking, type Finding } from '@/lib/model/finding'
import { countByKind, type Kind, type ResourceKey } from '@/lib/model/keys'
import { type Assessment, assess } from '@/lib/review/assess'
import { carryOver } from '@/lib/review/rebase'
import { breakingChanges } from './asyncapi/read/breaking-changes'
import type { ReadDocuments } from './asyncapi/read/read'
import { readFiles } from './read-files'

export interface FilesToCheck {
  files: InputFile[]
  /** The same files where the branch began. With them, only what differs counts, and what is gone is removed. */
  baseFiles?: InputFile[]
  remove?: ResourceKey[]
}

export interface CheckedFiles {
  counts: Record<Kind, number>
  edits: Edit[]
  /** What could not be read, and then what the change introduces. */
  findings: Finding[]
  /** Whether every file could be read. */
  isReadable: boolean
  assessment: Assessment
}

/** Gives each finding the file, line and column of the resource that it is about. */
export function placeInFiles(findings: readonly Finding[], resources: readonly ReadResource[]): Finding[] {
  const byKey = new Map(resources.map((read) => [read.key, read]))
  return findings.map((finding) => {
    const read = finding.resource && byKey.get(finding.resource)
    const { line, column, endLine, endColumn, ...unplaced } = finding
    if (!read) return unplaced
    const { isSchemaText, ...place } = read.locate(finding.pointer ?? '', finding.within ?? 'resource')
    // In a file that holds the schema's text alone, the finding's own position stands. It can be a syntax error's.
    return isSchemaText && line !== undefined ? { ...finding, file: place.file } : { ...unplaced, ...place }
  })
}

/** A merged resource is in no file, so a finding on it takes the place that the branch's own text gave it. */
function placedAs(findings: Finding[], placed: Finding[]): Finding[] {
  const identityOf = ({ rule, resource, pointer }: Finding): string => JSON.stringify([rule, resource, pointer])
  const places = new Map(placed.map((finding) => [identityOf(finding), finding]))
  return findings.map((finding) => {
    const { file, line, column, endLine, endColumn } = places.get(identityOf(finding)) ?? {}
    return { ...finding, file, line, column, endLine, endColumn }
  })
}

function introducedBy({ findings }: Assessment): Finding[] {
  return findings.filter(({ status }) => status !== 'baseline')
}

/** What a branch did not itself change stays as published, however old its base is. */
function onPublished(checked: CheckedFiles, base: CatalogInput, published: Catalog, now: Date): CheckedFiles {
  const edited = new Set(checked.edits.map(({ key }) => key))
  const behind = effectiveEdits(
    published,
    base.resources.filter(({ key }) => edited.has(key)),
  )
  const bases = new Map(behind.map(({ key, resource }) => [key, resource]))
  const merged = carryOver(published, checked.edits, (key) => bases.get(key))
  if (merged.every((edit, index) => isSame(edit, checked.edits[index]))) return checked

  const edits = effectiveEdits(published, merged)
  const assessment = assess({ catalog: published, edits, now })
  const ofReading = checked.findings.filter(({ rule }) => /^(file|asyncapi|xregistry)\//.test(rule))
  const findings = [...ofReading, ...placedAs(introducedBy(assessment), checked.findings)]
  return { ...checked, edits, assessment, findings }
}

/** What some files would change in a catalog, and what the rules say of that. */
export function checkFiles(
  { files, baseFiles = [], remove }: FilesToCheck,
  published: Catalog,
  now: Date,
): CheckedFiles {
  const base = readFiles(baseFiles, { published })
  const input = readFiles(files, { published })
  // Documents are compared under their earlier names, but proposed under their own, as an import would read them.
  const earlier = base.asyncApi.documents
  const { asyncApi } = earlier.length > 0 ? readFiles(files, { published, earlier }) : input
  return onPublished(checkInput({ ...input, asyncApi }, base, published, now, remove), base, published, now)
}

export function checkInput(
  input: CatalogInput & { asyncApi: ReadDocuments },
  baseInput: CatalogInput,
  published: Catalog,
  now: Date,
  remove: ResourceKey[] = [],
): CheckedFiles {
  const base = new Map(baseInput.resources.map(({ key, resource }) => [key, resource]))
  const isReadable = !input.findings.some(isBlocking)
  const present = new Set(input.resources.map(({ key }) => key))
  // A resource that could not be read is not thereby removed.
  const gone = isReadable ? [...base.keys()].filter((key) => !present.has(key)) : []

  // Only an import brings a history: a proposal's earlier versions would be published unseen.
  const written = input.resources.filter(
    ({ key, resource }) => !isSame(base.get(key), resource) && !remove.includes(key),
  )
  const edits = effectiveEdits(published, [
    ...written.map(({ key, resource }) => ({ key, resource })),
    ...[...new Set([...gone, ...remove])].map((key) => ({ key, resource: null })),
  ])
  const assessment = assess({ catalog: published, edits, now })

  const { pairs } = input.asyncApi
  const breaks = isReadable && pairs.length > 0 ? breakingChanges(pairs, published, published.apply(edits)) : []
  return {
    counts: countByKind(input.resources.map(({ resource }) => resource)),
    edits,
    findings: [...breaks, ...input.findings, ...placeInFiles(introducedBy(assessment), input.resources)],
    isReadable,
    assessment,
  }
}
