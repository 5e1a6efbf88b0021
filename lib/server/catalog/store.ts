import { Catalog, type CatalogContents } from '@/lib/model/catalog'
import type { Queries } from '../database/database'
import type { Lineage } from '../database/lineage'
import { pacer } from '../pace'
import { loadContents } from './load-contents'
import { contentsOf, type PackedContents, partsOf } from './packed-contents'

export interface Snapshot {
  /** The number of the latest publication that it holds. */
  version: number
  catalog: Catalog
}

type Listener = (contents: CatalogContents, snapshot: Snapshot, packed: PackedContents) => void

/** The published catalog in memory. It follows the database, whichever replica wrote there. */
export class CatalogStore {
  private latest: Snapshot = { version: 0, catalog: Catalog.empty }
  private queue: Promise<unknown> = Promise.resolve()
  private loading?: Promise<void>
  private readonly listeners: Listener[] = []

  constructor(
    private readonly db: Queries,
    private readonly lineage: Lineage,
  ) {}

  /** What this process has seen so far. */
  get known(): Snapshot {
    return this.latest
  }

  /** At least as new as every write that was acknowledged before the call. */
  async current(): Promise<Snapshot> {
    const { catalogVersion } = await this.lineage.head(this.db)
    return this.advanceTo(catalogVersion)
  }

  async advanceTo(catalogVersion: number): Promise<Snapshot> {
    while (this.latest.version < catalogVersion) {
      await (this.loading ??= this.load(catalogVersion).finally(() => (this.loading = undefined)))
    }
    return this.latest
  }

  onAdvance(listener: Listener): void {
    this.listeners.push(listener)
  }

  /** Runs this process's publications one after another, so that only another replica can make one start again. */
  inTurn<Result>(work: (snapshot: Snapshot) => Promise<Result>): Promise<Result> {
    const result = this.queue.then(async () => work(await this.current()))
    this.queue = result.catch(() => undefined)
    return result
  }

  private async load(version: number): Promise<void> {
    const packed = await loadContents(this.db, this.latest.version, version)
    const contents: CatalogContents = { entries: packed.entries, versions: new Map() }
    let { catalog } = this.latest
    const pace = pacer()
    for (const packedPart of partsOf(packed)) {
      const part = contentsOf(packedPart)
      catalog = catalog.including(part)
      for (const [name, versions] of part.versions) contents.versions.set(name, versions)
      await pace()
    }
    this.latest = { version, catalog }
    for (const listener of this.listeners) listener(contents, this.latest, packed)
  }
}
