import type { Catalog } from '@/lib/model/catalog'
import type { InputFile } from '@/lib/model/catalog-input'
import { effectiveEdits } from '@/lib/model/edit'
import { asyncApiFiles } from '@/lib/server/catalog/write-export'
import { compareText } from '../../names'
import { readFiles } from '../../read-files'

export const exported = (catalog: Catalog) =>
  [...asyncApiFiles(catalog)]
    .filter((file) => 'path' in file)
    .sort((first, second) => compareText(first.path, second.path))

/** What an import of some files would change, and what it would refuse. */
export function changesBy(files: InputFile[], published: Catalog) {
  const { resources, findings } = readFiles(files, { published })
  const edits = effectiveEdits(published, resources).map(({ key, resource }) => ({
    was: published.byKey(key),
    resource,
  }))
  return [...findings.filter(({ severity }) => severity === 'error'), ...edits]
}
