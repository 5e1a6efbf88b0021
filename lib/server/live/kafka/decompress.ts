import { gunzipSync } from 'node:zlib'
import { compressionsAlgorithms } from '@platformatic/kafka'
import { Decompress } from 'fzstd'
import snappy from 'snappyjs'
import { LIMITS } from '@/lib/model/limits'
import { Unanswered } from './cluster'

const XERIAL = Buffer.from('\x82SNAPPY\0', 'latin1')
const XERIAL_HEADER = 16

/** Collects output, and stops at the limit. */
function bounded(produce: (add: (chunk: Uint8Array) => void) => void): Buffer {
  const chunks: Uint8Array[] = []
  let length = 0
  produce((chunk) => {
    if ((length += chunk.length) > LIMITS.batchSize) throw new RangeError('too large')
    chunks.push(chunk)
  })
  return Buffer.concat(chunks)
}

/** Java's producers frame their blocks, and librdkafka's send one bare block. */
function* snappyBlocks(packed: Buffer): Generator<Buffer> {
  if (!packed.subarray(0, XERIAL.length).equals(XERIAL)) return yield packed
  for (let at = XERIAL_HEADER; at < packed.length; at += 4 + packed.readUInt32BE(at))
    yield packed.subarray(at + 4, at + 4 + packed.readUInt32BE(at))
}

/** By the protocol's number for each. */
const CODECS: ((packed: Buffer) => Buffer)[] = [
  (packed) => packed,
  (packed) => gunzipSync(packed, { maxOutputLength: LIMITS.batchSize }),
  (packed) =>
    bounded((add) => {
      for (const block of snappyBlocks(packed)) add(snappy.uncompress(block, LIMITS.batchSize))
    }),
  // LZ4 cannot grow more than 255-fold, so its size is checked afterwards.
  (packed) => bounded((add) => add(compressionsAlgorithms.lz4.decompressSync(packed))),
  (packed) => bounded((add) => new Decompress(add).push(packed, true)),
]

export function decompress(codec: number, packed: Buffer): Buffer {
  const unpack = CODECS[codec]
  if (!unpack) throw new Unanswered(`A batch of records uses the unknown compression ${codec}.`)
  try {
    return unpack(packed)
  } catch {
    throw new Unanswered(`A batch of records is damaged, or unpacks to more than ${LIMITS.batchSize / 2 ** 20} MiB.`)
  }
}
