import { appendTo } from '@/lib/model/list-map'
import type { SchemaVersion } from '@/lib/model/schema-version'
import { splitSubject } from '@/lib/model/subjects'
import type { CatalogStore } from '../catalog/store'

/** A version of a subject. Whether it is deleted is for the catalog to say. */
export interface Holder {
  name: string
  held: SchemaVersion
}

/** Finds versions by what is not their name. Versions are never taken out of the catalog, so it only grows. */
export class RegistryIndex {
  private readonly byId = new Map<string, Map<number, Holder[]>>()
  private readonly byGuid = new Map<string, Holder[]>()
  private readonly byReference = new Map<string, Holder[]>()
  private readonly highestIds = new Map<string, number>()
  private readonly names = new Set<string>()
  private sortedNames: string[] = []

  constructor(store: Pick<CatalogStore, 'onAdvance'>) {
    store.onAdvance(({ versions }) => {
      for (const [name, added] of versions) for (const held of added) this.add({ name, held })
    })
  }

  get contexts(): string[] {
    return [...this.byId.keys()].sort()
  }

  /** Every name that ever had a version. */
  get subjects(): readonly string[] {
    if (this.sortedNames.length < this.names.size) this.sortedNames = [...this.names].sort()
    return this.sortedNames
  }

  withId(context: string, id: number): readonly Holder[] {
    return this.byId.get(context)?.get(id) ?? []
  }

  withGuid(guid: string): readonly Holder[] {
    return this.byGuid.get(guid.toLowerCase()) ?? []
  }

  referringTo(name: string, version: number): readonly Holder[] {
    return this.byReference.get(`${version} ${name}`) ?? []
  }

  highestId(context: string): number {
    return this.highestIds.get(context) ?? 0
  }

  private add(holder: Holder): void {
    const { id = 0, guid = '', references } = holder.held
    const { context } = splitSubject(holder.name)
    const ids = this.byId.get(context) ?? new Map<number, Holder[]>()
    this.byId.set(context, ids)
    appendTo(ids, id, holder)
    appendTo(this.byGuid, guid.toLowerCase(), holder)
    for (const { schema, version } of references) appendTo(this.byReference, `${version} ${schema}`, holder)
    this.highestIds.set(context, Math.max(id, this.highestId(context)))
    this.names.add(holder.name)
  }
}
