// xRegistry has no place for a hit list, so it lies beside its manifest: `river.xreg.json` has `river.hit-list.json`.

import type { InputFile, ReadResource } from '@/lib/model/catalog-input'
import type { Finding } from '@/lib/model/finding'
import { toPointer } from '@/lib/model/json'
import { hitList } from '@/lib/model/kinds/hit-list'
import { readFragment } from '../classify'
import { withRoundedNumbers } from '../exact-numbers'
import { unreadable } from '../file-findings'
import { MANIFEST_ENDING } from '../xregistry/vocabulary'

export const hitListPathOf = (manifestPath: string): string =>
  `${manifestPath.replace(MANIFEST_ENDING, '')}.hit-list.json`

/** A manifest's Source, with the hit list of a file. */
export function withHitList(read: ReadResource, file: InputFile | undefined, findings: Finding[]): ReadResource {
  if (!file || read.resource.kind !== 'Source') return read
  const tree = readFragment(file)
  if ('rule' in tree) {
    findings.push(tree)
    return read
  }
  const { data, error } = hitList.safeParse(withRoundedNumbers(tree.document))
  for (const { path, message } of error?.issues.slice(0, 20) ?? [])
    findings.push(
      unreadable(
        file.path,
        `The hit list is not valid at ${toPointer(path) || 'its top'}. ${message}`,
        tree.locate(toPointer(path)),
      ),
    )
  if (!data) return read
  return {
    ...read,
    resource: { ...read.resource, hitList: data },
    locate(inResource, within) {
      const pointer = /^\/hitList(\/.*|)$/s.exec(inResource)?.[1]
      return pointer === undefined
        ? read.locate(inResource, within)
        : { file: file.path, pointer, ...tree.locate(pointer) }
    },
  }
}
