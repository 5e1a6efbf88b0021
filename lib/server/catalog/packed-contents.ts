// Nine in ten versions are history that is seldom read, and one is much like the next. So their texts are held
// compressed, in blocks that unpack in a tenth of a millisecond, and the rest of the code reads `text` as ever.

import { deserialize, serialize } from 'node:v8'
import { deflateRawSync, inflateRawSync } from 'node:zlib'
import { LRUCache } from 'lru-cache'
import type { CatalogContents, Entry } from '@/lib/model/catalog'
import type { SchemaVersion } from '@/lib/model/schema-version'

/** Its bytes are a string's characters, which costs far less than a buffer for each. */
interface Block {
  bytes: string
}

interface PackedText {
  block: Block
  index: number
  length: number
}

export type PackedVersion = Omit<SchemaVersion, 'text'> & { text: string | PackedText }

/** What some publications left behind, as plain data that is cheap to copy to another thread. */
export interface PackedContents {
  entries: Entry[]
  histories: [name: string, versions: readonly PackedVersion[]][]
}

/** Deflate looks back no further. */
const BLOCK_CHARACTERS = 32 * 1024
const UNPACKED_CHARACTERS = 2 * 1024 * 1024
const ENTRIES_A_PART = 300
const MOST_PARTS = 20

const unpackedBlocks = new LRUCache<Block, string[]>({
  maxSize: UNPACKED_CHARACTERS,
  sizeCalculation: (texts) =>
    Math.min(
      texts.reduce((sum, { length }) => sum + length, 1),
      UNPACKED_CHARACTERS,
    ),
  memoMethod: ({ bytes }) => deserialize(inflateRawSync(Buffer.from(bytes, 'latin1'))) as string[],
})

/** Packs the texts of the versions that it is given, each in a block with its neighbours. */
export class TextPacker {
  private block: Block = { bytes: '' }
  private texts: string[] = []
  private characters = 0

  /** It can be read once `flush` has been called. */
  pack(text: string): PackedText {
    if (this.characters + text.length > BLOCK_CHARACTERS) this.flush()
    this.characters += text.length
    return { block: this.block, index: this.texts.push(text) - 1, length: text.length }
  }

  flush(): void {
    if (this.texts.length === 0) return
    this.block.bytes = deflateRawSync(serialize(this.texts), { level: 1 }).toString('latin1')
    this.block = { bytes: '' }
    this.texts = []
    this.characters = 0
  }
}

/** Its `text` is an own property, so a copy of it, or its JSON, has the text too. */
class VersionWithPackedText {
  static readonly text = {
    enumerable: true,
    get(this: VersionWithPackedText): string | undefined {
      return unpackedBlocks.memo(this.#block)[this.#index]
    },
  }

  static lengthOf(version: SchemaVersion): number {
    return #length in version ? version.#length : version.text.length
  }

  readonly #block: Block
  readonly #index: number
  readonly #length: number

  constructor({ block, index, length }: PackedText, rest: Omit<SchemaVersion, 'text'>) {
    this.#block = block
    this.#index = index
    this.#length = length
    Object.defineProperty(Object.assign(this, rest), 'text', VersionWithPackedText.text)
  }
}

/** The length of a version's text, for which it need not be unpacked. */
export const { lengthOf } = VersionWithPackedText

function readable(version: PackedVersion): SchemaVersion {
  const { text, ...rest } = version
  return (typeof text === 'string' ? version : new VersionWithPackedText(text, rest)) as SchemaVersion
}

export function contentsOf({ entries, histories }: PackedContents): CatalogContents {
  return { entries, versions: new Map(histories.map(([name, versions]) => [name, versions.map(readable)])) }
}

/** To be taken in one by one. Each copies some of the catalog's maps, so there are never many. */
export function partsOf({ entries, histories }: PackedContents): PackedContents[] {
  const count = Math.min(Math.ceil(Math.max(entries.length, histories.length) / ENTRIES_A_PART), MOST_PARTS)
  const share = <Item>(items: Item[], index: number): Item[] =>
    items.slice((items.length * index) / count, (items.length * (index + 1)) / count)
  return Array.from({ length: count }, (_, index) => ({
    entries: share(entries, index),
    histories: share(histories, index),
  }))
}
