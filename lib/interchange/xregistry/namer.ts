import type { Catalog } from '@/lib/model/catalog'
import { withoutUndefined } from '@/lib/model/json'
import { keyOf, type ResourceKey } from '@/lib/model/keys'
import type { Resource, ResourceOf } from '@/lib/model/resource'
import { firstFreeName, toName } from '../names'

type ImportedKind = 'Event' | 'Channel' | 'Schema'

export function sourceOf(resource: Resource | undefined): string | undefined {
  return resource && resource.kind !== 'Source' && 'xregistry' in resource ? resource.xregistry?.source : undefined
}

/** Names the resources of one manifest, so that they keep their names on each import and take no other's. */
export class Namer {
  constructor(
    readonly source: string,
    readonly published: Catalog,
    /** Shared by the files of one import. */
    private readonly taken: Set<ResourceKey>,
  ) {}

  /** `candidates` go from plain to qualified. `former` is the name that the same part had at the last import. */
  name(kind: ImportedKind, candidates: readonly string[], former?: string): string {
    const ownerOf = (name: string): string | undefined => sourceOf(this.published.lastKnown(keyOf({ kind, name })))
    // A published resource that came from no manifest is taken to be this one, written by hand before.
    const isFree = (name: string): boolean =>
      !this.taken.has(keyOf({ kind, name })) && (ownerOf(name) ?? this.source) === this.source
    const all = [...candidates, `${this.source}.${candidates[0]}`]
    const kept = [...(former ? [former] : []), ...all.map(toName)].find((name) => isFree(name) && ownerOf(name))
    const name = kept ?? firstFreeName(all, isFree)
    this.taken.add(keyOf({ kind, name }))
    return name
  }

  /** What the manifest says, over what it cannot say. A key that is given as undefined is left out. */
  resource<Kind extends ImportedKind>(said: ResourceOf<Kind>): ResourceOf<Kind> {
    const xregistry = { source: this.source }
    return withoutUndefined({ ...this.published.byKey(keyOf(said)), ...said, xregistry })
  }
}
