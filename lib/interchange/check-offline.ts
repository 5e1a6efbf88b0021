import { Catalog } from '@/lib/model/catalog'
import type { CatalogInput, ReadResource } from '@/lib/model/catalog-input'
import { isBlocking } from '@/lib/model/finding'
import { countByKind } from '@/lib/model/keys'
import type { Assessment } from '@/lib/review/assess'
import { judgeAlone } from '@/lib/review/judge'
import { findingsOnDocuments } from './asyncapi/read/offline-findings'
import { type CheckedFiles, checkInput, type FilesToCheck, placeInFiles } from './check-files'
import { readFiles } from './read-files'

export type OfflineCheck = Omit<CheckedFiles, 'edits' | 'assessment'> & { assessment?: Assessment }

/** A manifest or a bare schema file has no place to name an owner. */
function canNameOwner({ resource, isBare }: ReadResource): boolean {
  return !isBare && !('xregistry' in resource && resource.xregistry)
}

export interface ReadCheck {
  input: ReturnType<typeof readFiles>
  base?: CatalogInput
}

export function readCheck({ files, baseFiles }: FilesToCheck): ReadCheck {
  const base = baseFiles && readFiles(baseFiles)
  return { base, input: readFiles(files, { earlier: base?.asyncApi.documents }) }
}

/** With base files, they stand in for the published catalog. */
export function checkOffline(request: FilesToCheck, now: Date): OfflineCheck {
  const read = readCheck(request)
  return checkRead(read, read.base && Catalog.empty.apply(read.base.resources), now)
}

export function checkRead({ input, base }: ReadCheck, published: Catalog | undefined, now: Date): OfflineCheck {
  const { resources, asyncApi } = input
  const catalog = Catalog.empty.apply(resources)
  const checked: OfflineCheck = published
    ? checkInput(input, base ?? { resources: [], findings: [] }, published, now)
    : {
        counts: countByKind(resources.map(({ resource }) => resource)),
        findings: [...input.findings, ...placeInFiles(judgeAlone(catalog, now), resources)],
        isReadable: !input.findings.some(isBlocking),
      }
  const ownerless = new Set(resources.filter((read) => !canNameOwner(read)).map(({ key }) => key))
  const findings = checked.findings.filter(
    ({ rule, resource }) => rule !== 'catalog/owner' || !resource || !ownerless.has(resource),
  )
  return { ...checked, findings: findingsOnDocuments(findings, asyncApi, catalog) }
}
