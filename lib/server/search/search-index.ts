import { Catalog } from '@/lib/model/catalog'
import { chunksOf } from '@/lib/model/chunks'
import { isSame } from '@/lib/model/digest'
import { keyOf, type Kind, KINDS, type ResourceKey } from '@/lib/model/keys'
import { appendTo } from '@/lib/model/list-map'
import { tally } from '@/lib/model/tally'
import type { CatalogStore } from '../catalog/store'
import { type Pace, pacer } from '../pace'
import { fieldLabelsOf, labelsOf } from './labels'
import { type Facet, FACETS, fieldsOf, type Listing, listingOf } from './listing'
import { namesIn } from './spelling'
import { staleListings } from './stale-listings'
import { TextIndex } from './text-index'

/** A listing, and its place in the index. Each revision takes a new slot, and leaves the old one empty. */
export interface Indexed extends Listing {
  slot: number
}

export type Tallies = Record<Facet, [value: string, count: number][]>

/** The resources of one kind. Both parts are worked out when they are next asked for. */
interface Shelf {
  listings: Indexed[]
  isInOrder: boolean
  tallies?: Tallies
}

/** A burst of publications goes first. Whoever searches meanwhile starts the indexing, and waits for it. */
const QUIET_MILLISECONDS = 1000
export const EMPTY = -1
const SPARE_SLOTS = 1000
const FIELDS_A_SLICE = 200
const byName = new Intl.Collator('en', { numeric: true })

/** What search and the lists read. It catches up with the catalog in short slices, so that other requests keep flowing. */
export class SearchIndex {
  slots: (Indexed | undefined)[] = []
  /** For each slot, its kind's position in `KINDS`, or `EMPTY`. A loop over all reads this, and touches no listing. */
  kinds: number[] = []
  text = new TextIndex()
  /** Each field's name, under its squashed spelling. */
  readonly fieldNames = new Map<string, string>()
  private labels = new Map<string, number[]>()
  private readonly byKey = new Map<ResourceKey, Indexed>()
  private readonly shelves = new Map<Kind, Shelf>()
  private readonly stale = new Set<ResourceKey>()
  private catalog = Catalog.empty
  private refreshing?: Promise<void>
  private readonly whenQuiet = setTimeout(() => void this.catchUp(), QUIET_MILLISECONDS).unref()

  constructor(store: Pick<CatalogStore, 'onAdvance'>) {
    store.onAdvance(({ entries }, { catalog }) => {
      const changed = entries.map(({ resource }) => keyOf(resource))
      const isFirst = this.catalog === Catalog.empty
      for (const key of isFirst ? changed : staleListings(this.catalog, catalog, changed)) this.stale.add(key)
      this.catalog = catalog
      if (this.slots.length > 2 * this.byKey.size + SPARE_SLOTS) this.startAfresh()
      if (isFirst) setImmediate(() => void this.catchUp())
      else this.whenQuiet.refresh()
    })
  }

  catchUp(): Promise<void> {
    return (this.refreshing ??= this.indexStale().finally(() => (this.refreshing = undefined)))
  }

  slotsLabelled(label: string): readonly number[] {
    return this.labels.get(label) ?? []
  }

  /** The slots that have one label of each list, each marked with 1. Empty slots may be among them. */
  matching(wanted: string[][]): Uint8Array {
    let marks = new Uint8Array(this.slots.length).fill(1)
    for (const labels of wanted) {
      const narrowed = new Uint8Array(marks.length)
      for (const label of labels) for (const slot of this.slotsLabelled(label)) narrowed[slot] = marks[slot] ?? 0
      marks = narrowed
    }
    return marks
  }

  inOrderOfName(kind: Kind): readonly Indexed[] {
    const shelf = this.shelfOf(kind)
    if (!shelf.isInOrder) {
      shelf.listings = shelf.listings.filter((listing) => this.slots[listing.slot] === listing)
      shelf.listings.sort((first, second) => byName.compare(first.resource.name, second.resource.name))
      shelf.isInOrder = true
    }
    return shelf.listings
  }

  talliesOf(kind: Kind): Tallies {
    const count = (facet: Facet): unknown[] => [
      facet,
      tally(this.inOrderOfName(kind).flatMap(({ facets }) => facets[facet])),
    ]
    return (this.shelfOf(kind).tallies ??= Object.fromEntries(FACETS.map(count)) as Tallies)
  }

  private shelfOf(kind: Kind): Shelf {
    const shelf = this.shelves.get(kind) ?? { listings: [], isInOrder: true }
    this.shelves.set(kind, shelf)
    return shelf
  }

  private startAfresh(): void {
    for (const key of this.byKey.keys()) this.stale.add(key)
    this.byKey.clear()
    this.shelves.clear()
    this.fieldNames.clear()
    this.slots = []
    this.kinds = []
    this.labels = new Map()
    this.text = new TextIndex()
  }

  private async indexStale(): Promise<void> {
    const pace = pacer()
    for (const key of this.stale) {
      this.stale.delete(key)
      const listing = this.list(key)
      if (listing) await this.addWordsAndLabels(listing, pace)
      await pace()
    }
  }

  private list(key: ResourceKey): Indexed | undefined {
    const [known, resource] = [this.byKey.get(key), this.catalog.byKey(key)]
    if (known) [this.slots[known.slot], this.kinds[known.slot]] = [undefined, EMPTY]
    const kind = (resource ?? known?.resource)?.kind
    if (!kind) return
    const shelf = this.shelfOf(kind)
    if (!resource) {
      this.byKey.delete(key)
      return void Object.assign(shelf, { isInOrder: false, tallies: undefined })
    }

    const listing: Indexed = { ...listingOf(this.catalog, resource), slot: this.slots.length }
    this.kinds.push(KINDS.indexOf(kind))
    if (!known || !isSame(known.facets, listing.facets)) shelf.tallies = undefined
    if (known) {
      this.slots.push(Object.assign(known, listing))
    } else {
      this.slots.push(listing)
      this.byKey.set(key, listing)
      shelf.listings.push(listing)
      shelf.isInOrder = false
    }
    return listing
  }

  private async addWordsAndLabels(listing: Indexed, pace: Pace): Promise<void> {
    const { resource, slot } = listing
    // Starting afresh during a pause replaces these, and the slot means nothing to the new ones.
    const { text, labels } = this
    const fields = fieldsOf(this.catalog, resource)
    for (const label of labelsOf(listing)) appendTo(labels, label, slot)
    const fieldDescriptions = new Set<string>()
    for (const some of chunksOf(fields, FIELDS_A_SLICE)) {
      await pace()
      for (const field of some) {
        this.fieldNames.set(field.spelling, field.name)
        text.termsIn(field.name)
        for (const word of namesIn(field.description ?? '')) {
          if (!fieldDescriptions.has(word)) text.termsIn(word)
          fieldDescriptions.add(word)
        }
        for (const label of fieldLabelsOf(field)) appendTo(labels, label, slot)
      }
    }
    text.add(slot, {
      name: namesIn(resource.name),
      description: namesIn(resource.description ?? ''),
      fields: new Set(fields.map(({ name }) => name)),
      fieldDescriptions,
    })
  }
}
