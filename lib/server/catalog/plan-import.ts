import { placeInFiles } from '@/lib/interchange/check-files'
import { readFiles, type ReadOptions } from '@/lib/interchange/read-files'
import type { ManifestTotals } from '@/lib/interchange/xregistry/read'
import type { Protocol } from '@/lib/model/broker-terms'
import type { Catalog } from '@/lib/model/catalog'
import type { InputFile } from '@/lib/model/catalog-input'
import { earlierNames } from '@/lib/model/channel-versions'
import { type Edit, editOf, effectiveEdits } from '@/lib/model/edit'
import type { Finding } from '@/lib/model/finding'
import { countByKind, type Kind, type ResourceKey } from '@/lib/model/keys'
import { linksOf } from '@/lib/model/links'
import type { Resource } from '@/lib/model/resource'
import { isScope } from '@/lib/model/subjects'
import { topicOf } from '@/lib/model/topology'
import { judgePublished } from '@/lib/review/judge'
import type { TaskContext } from '../engine/tasks'
import { type PlannedRevision, planRevisions } from './plan-revisions'

export interface ImportRequest extends Pick<ReadOptions, 'owner' | 'brokers'> {
  files: InputFile[]
  /** The team and the brokers that the import itself creates. */
  additions: Resource[]
  reviewedChannels: ResourceKey[]
  /** Only read the files, to learn what they leave unsaid. */
  isPreview?: boolean
}

export interface ImportPlan {
  counts: Record<Kind, number>
  manifests: ManifestTotals
  findings: Finding[]
  /** How many resources need no review, and their revisions. */
  added: number
  revisions: PlannedRevision[]
  forReview: Edit[]
  unowned: number
  /** Of the channels that have no broker. */
  protocols: Protocol[]
}

/** An import adds new names. What would change or lean on something that was reviewed is itself reviewed. */
export function needsReview(catalog: Catalog, reviewedChannels: ResourceKey[]): (edit: Edit) => boolean {
  const reviewed = reviewedChannels.map((key) => catalog.byKey(key)).filter((channel) => channel?.kind === 'Channel')
  const keys = new Set(reviewed.map(({ name }): ResourceKey => `Channel/${name}`))
  const topics = new Set(reviewed.map(topicOf))
  return ({ key, resource }) => {
    if (!resource || catalog.lastKnown(key)) return true
    if (resource.kind === 'Policy' || resource.kind === 'Waiver' || resource.kind === 'MigrationPlan') return true
    if (resource.kind === 'RegistryConfig')
      return isScope(resource.name) || !!catalog.lastKnown(`Schema/${resource.name}`)
    if (resource.kind === 'Schema' && catalog.lastKnown(`RegistryConfig/${resource.name}`)) return true
    if (resource.kind === 'Channel') {
      if (topics.has(topicOf(resource)) || earlierNames(resource.name).some((name) => keys.has(`Channel/${name}`)))
        return true
    }
    return resource.kind !== 'Source' && [...linksOf(resource)].some(({ target }) => keys.has(target))
  }
}

export function planImport(request: ImportRequest, { catalog, report }: TaskContext): ImportPlan {
  const { files, owner, brokers, additions, reviewedChannels, isPreview } = request
  const onProgress = (done: number, total: number): void => report({ step: 'Reading files', done, total })
  const { resources, findings, manifests } = readFiles(files, { published: catalog, owner, brokers, onProgress })
  const read = resources.map(({ resource }) => resource)
  const inFiles = new Set(resources.map(({ key }) => key))
  const added = resources.length > 0 ? additions.map(editOf).filter(({ key }) => !inFiles.has(key)) : []
  const edits = effectiveEdits(catalog, [
    ...added,
    ...resources.map(({ key, resource, history }) => ({ key, resource, history })),
  ])

  const isForReview = needsReview(catalog, reviewedChannels)
  const direct = edits.filter((edit) => !isForReview(edit))
  const plan: ImportPlan = {
    counts: countByKind(read),
    manifests,
    findings,
    added: direct.length,
    revisions: [],
    forReview: edits.filter(isForReview).map(({ key, resource }) => ({ key, resource })),
    unowned: read.filter((resource) => resource.kind !== 'Team' && !resource.owner).length,
    protocols: [
      ...new Set(read.flatMap((found) => (found.kind === 'Channel' && !found.broker && found.protocol) || [])),
    ],
  }
  if (isPreview) return { ...plan, forReview: [] }

  report({ step: 'Checking the rules', done: 0, total: 1 })
  const after = catalog.apply(direct)
  const baseline = judgePublished(
    after,
    new Date(),
    direct.flatMap(({ resource }) => resource ?? []),
  )
  report({ step: 'Saving', done: 0, total: 1 })
  const revisions = planRevisions(catalog, direct)
  return { ...plan, revisions, findings: [...findings, ...placeInFiles(baseline, resources)] }
}
