import { gzipSync } from 'node:zlib'
import { compressionsAlgorithms } from '@platformatic/kafka'
import { expect, test } from 'vitest'
import { LIMITS } from '@/lib/model/limits'
import { decompress } from './decompress'

const zeros = Buffer.alloc(LIMITS.batchSize + 1)
// A frame's header, and then blocks that each repeat one byte 128 Ki times.
const zstdZeros = Buffer.from(`28b52ffd0058${'02001000'.repeat(LIMITS.batchSize / 2 ** 17)}03001000`, 'hex')

test.each([
  ['gzip', 1, () => gzipSync(zeros, { level: 1 })],
  ['snappy', 2, () => compressionsAlgorithms.snappy.compressSync(zeros)],
  ['lz4', 3, () => compressionsAlgorithms.lz4.compressSync(zeros)],
  ['zstd', 4, () => zstdZeros],
])('a %s batch that unpacks past the limit is refused', (_, codec, packed) => {
  expect(() => decompress(codec, packed())).toThrow('unpacks to more than 64 MiB')
})

test('the same zstd blocks unpack below the limit', () => {
  expect(decompress(4, Buffer.from('28b52ffd00580200100003001000', 'hex')).equals(Buffer.alloc(2 ** 18))).toBe(true)
})
